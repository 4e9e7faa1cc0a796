# In this folder: docker compose up -d. Add --profile bots or --profile monitoring before "up".
# docs/deployment.md says how to start the profile fleet.

x-confined: &confined
  # Not unless-stopped: older Docker engines count a SIGHUP as a stop.
  restart: always
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

x-build: &build
  context: ..
  dockerfile: docker/Dockerfile

# One of the three servers of the profile "fleet". With the host's network they share its address, and see players' own.
x-fleet-server: &fleet-server
  <<: *confined
  profiles: [fleet]
  build: *build
  network_mode: host
  stop_grace_period: 30s
  depends_on:
    postgres: {condition: service_healthy}

x-fleet-settings: &fleet-settings
  MASTABA_CONFIG: /etc/mastaba/server.toml
  MASTABA_WEB: /usr/share/mastaba-web
  MASTABA_KEY_FILE: /etc/mastaba/secrets/server.key
  MASTABA_DATABASE_FILE: /etc/mastaba/secrets/database.url

services:
  server:
    <<: *confined
    build: *build
    environment:
      MASTABA_CONFIG: /etc/mastaba/server.toml
      MASTABA_HTTP: 0.0.0.0:27601
      MASTABA_WEB: /usr/share/mastaba-web
      # These two come from your shell, if they are set there, and last as long as the container. A reload reads the
      # files of secrets that config/server.toml names.
      MASTABA_ADMIN_TOKEN:
      MASTABA_PASSWORD:
    ports:
      # IPv4 alone. Docker would pass IPv6 through its proxy, and those players would all have one address.
      - 0.0.0.0:27600:27600/udp
      - 0.0.0.0:27600:27600/tcp
      - 0.0.0.0:27610:27610/udp
      - 127.0.0.1:27601:27601/tcp
    volumes:
      - data:/data
      # The folder, since a mount of the file would not follow an editor that replaces it. It also holds secrets/.
      - ./config:/etc/mastaba:ro
    stop_grace_period: 30s

  bots:
    <<: *confined
    profiles: [bots]
    build: *build
    entrypoint: [mastaba-bots]
    command: [--connect, server, --room, main, --count, "${BOTS:-8}"]
    environment:
      MASTABA_PASSWORD:
    healthcheck: {disable: true}
    depends_on:
      server: {condition: service_healthy}

  fleet1:
    <<: *fleet-server
    environment: {<<: *fleet-settings, MASTABA_PORT: 27701, MASTABA_HTTP: "127.0.0.1:27721"}
    volumes: ["fleet1:/data", "./config:/etc/mastaba:ro"]

  fleet2:
    <<: *fleet-server
    environment: {<<: *fleet-settings, MASTABA_PORT: 27702, MASTABA_HTTP: "127.0.0.1:27722"}
    volumes: ["fleet2:/data", "./config:/etc/mastaba:ro"]

  fleet3:
    <<: *fleet-server
    environment: {<<: *fleet-settings, MASTABA_PORT: 27703, MASTABA_HTTP: "127.0.0.1:27723"}
    volumes: ["fleet3:/data", "./config:/etc/mastaba:ro"]

  postgres:
    <<: *confined
    profiles: [fleet]
    image: postgres:17
    user: postgres
    environment:
      POSTGRES_USER: mastaba
      POSTGRES_PASSWORD_FILE: /run/secrets/postgres.password
    ports: ["127.0.0.1:27732:5432/tcp"]
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./config/secrets/postgres.password:/run/secrets/postgres.password:ro
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mastaba]
      interval: 2s
      retries: 30

  prometheus:
    <<: *confined
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090/tcp"]
    volumes:
      - prometheus:/prometheus
      - ./prometheus:/etc/prometheus:ro

  grafana:
    <<: *confined
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    environment:
      # Nobody logs in, so there is no default password to forget.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/mastaba.json
    ports: ["127.0.0.1:3000:3000/tcp"]
    tmpfs: [/tmp]
    volumes:
      - grafana:/var/lib/grafana
      - ./grafana/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./grafana/datasources:/etc/grafana/provisioning/datasources:ro

volumes:
  data:
  fleet1:
  fleet2:
  fleet3:
  postgres:
  prometheus:
  grafana:
