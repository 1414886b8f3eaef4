# Seeno with PostgreSQL. It needs a password in .env: see docs/hosting.md#containers.
services:
  seeno:
    build: .
    init: true
    restart: unless-stopped
    ports:
      # This machine only, for a proxy. "8766:8766" opens it to the network.
      - "127.0.0.1:8766:8766"
    environment:
      SEENO_DB: postgresql://seeno@db/seeno
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
      # Passed on from .env, if it has them.
      SEENO_PUBLIC_URL:
      SEENO_PROXY:
      SEENO_METRICS_TOKEN:
    volumes:
      - seeno:/data
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: seeno
      POSTGRES_DB: seeno
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - db:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it first sets itself up, it answers on its socket and then restarts.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "seeno"]
      interval: 5s
      retries: 12

volumes:
  seeno:
  db:
