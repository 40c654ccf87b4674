#!/bin/sh
set -eu

# A replica set with authentication must have a key for its members. This one has a single member,
# so nobody else needs the key, and each start makes another.
key=$(mktemp)
head -c 600 /dev/urandom | base64 >"$key"
chown mongodb "$key"

# The image's own entry point gives up root.
exec docker-entrypoint.sh mongod --replSet hunch --keyFile "$key" --bind_ip_all --quiet "$@"
