# Hunch and its database on one machine. `hunch init CLUSTER` makes the folder that this reads,
# and docs/hosting.md has the steps. Each cluster is a project of its own, with its own volumes.
name: hunch-${SOLANA_CLUSTER:?set it to devnet or mainnet-beta}

x-service: &service
  restart: unless-stopped
  security_opt: ['no-new-privileges:true']
  logging:
    driver: local

services:
  hunch:
    <<: *service
    build: .
    env_file:
      - path: ./hunch-${SOLANA_CLUSTER}/settings.env
        required: false
    environment:
      SOLANA_CLUSTER: ${SOLANA_CLUSTER:?set it to devnet or mainnet-beta}
      HOST: 0.0.0.0
      PORT: 3000
      HUNCH_METRICS_HOST: 0.0.0.0
      HUNCH_METRICS_PORT: 9464
      HUNCH_DATA_DIR: /data
      HUNCH_TREASURY_KEY_FILE: /run/secrets/treasury.json
      HUNCH_SESSION_SECRET_FILE: /run/secrets/session-secret
      MONGODB_URI_FILE: /run/secrets/mongodb-uri
      SOLANA_RPC_URL_FILE: /run/secrets/rpc-url
      HUNCH_SMTP_URL_FILE: /run/secrets/smtp-url
    secrets: [treasury.json, session-secret, mongodb-uri, rpc-url, smtp-url]
    volumes: ['hunch-data:/data']
    networks: [default, database]
    # For this machine alone. A proxy with TLS stands in front of the first.
    ports:
      - 127.0.0.1:${PORT:-3000}:3000
      - 127.0.0.1:${HUNCH_METRICS_PORT:-9464}:9464
    depends_on:
      mongo:
        condition: service_healthy
    healthcheck:
      test: [CMD, node, docker/hunch-ready.js]
      interval: 10s
      timeout: 5s
      start_period: 3m
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    stop_grace_period: 1m

  mongo:
    <<: *service
    image: mongo:8.0
    entrypoint: [sh, /opt/hunch/mongo-start.sh]
    command: []
    environment:
      # The image sets it to 0, with which mongod refuses to start on Linux 6.19 and later.
      GLIBC_TUNABLES: glibc.pthread.rseq=1
    secrets: [mongodb-uri, mongodb-root-password]
    volumes:
      - mongo-data:/data/db
      - mongo-config:/data/configdb
      - ./docker:/opt/hunch:ro
    networks: [database]
    healthcheck:
      # Without a home of its own, mongosh would write its logs among the database's files.
      test: [CMD, env, HOME=/tmp, mongosh, --quiet, --norc, --file, /opt/hunch/mongo-ready.js]
      interval: 20s
      timeout: 30s
      start_period: 2m
    ulimits:
      nofile: 64000
    stop_grace_period: 1m

networks:
  database:
    internal: true

volumes:
  hunch-data:
  mongo-data:
  mongo-config:

secrets:
  treasury.json:
    file: ./hunch-${SOLANA_CLUSTER}/secrets/treasury.json
  session-secret:
    file: ./hunch-${SOLANA_CLUSTER}/secrets/session-secret
  mongodb-uri:
    file: ./hunch-${SOLANA_CLUSTER}/secrets/mongodb-uri
  mongodb-root-password:
    file: ./hunch-${SOLANA_CLUSTER}/secrets/mongodb-root-password
  rpc-url:
    file: ./hunch-${SOLANA_CLUSTER}/secrets/rpc-url
  smtp-url:
    file: ./hunch-${SOLANA_CLUSTER}/secrets/smtp-url
