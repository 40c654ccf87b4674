FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN node scripts/build.js server app
RUN npm prune --omit=dev --ignore-scripts --no-audit --no-fund
# More than half of what is left serves only compilers and debuggers.
RUN rm -r node_modules/typescript && find node_modules -type f -regex '.*\.\(map\|[cm]?ts\)' -delete

FROM node:24-slim
ENV NODE_ENV=production HOST=0.0.0.0 HUNCH_DATA_DIR=/data
RUN install -d -o node -g node -m 700 /data
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json ./
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY docker/hunch-ready.js docker/
# The base image's "node", by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=3m CMD ["node", "docker/hunch-ready.js"]
ENTRYPOINT ["node", "/app/bin/hunch.js"]
CMD ["start"]
