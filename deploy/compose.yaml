# Copy env.example to .env and fill it in. Then one of:
#   docker compose --profile cpu up -d
#   docker compose --profile gpu up -d     (needs the NVIDIA Container Toolkit)
name: xunjian

x-xunjian: &xunjian
  image: xunjian
  build: {context: .., dockerfile: deploy/Dockerfile}
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://xunjian:${SERVICE_PASSWORD:?}@postgresql/xunjian
    REDIS_URL: redis://:${SERVICE_PASSWORD:?}@redis/0
    NEO4J_URL: bolt://neo4j:${SERVICE_PASSWORD:?}@neo4j:7687
    XUNJIAN_SECRET_KEY: ${XUNJIAN_SECRET_KEY:?}
    XUNJIAN_STORAGE: ${XUNJIAN_STORAGE:-/files}
    FORWARDED_ALLOW_IPS: 172.30.83.1 # the host, where the proxy runs
  volumes:
    - data:/data
    - files:/files
    - backups:/backups
    - ./encoders:/encoders:ro
  depends_on:
    postgresql: {condition: service_healthy}
    redis: {condition: service_started}

x-assess: &assess
  <<: *xunjian
  command: [worker, assess]

x-train: &train
  <<: *xunjian
  command: [worker, train]
  oom_score_adj: 1000 # when memory runs out, this goes first

x-gpu: &gpu
  profiles: [gpu]
  deploy:
    resources:
      reservations:
        devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

services:
  web:
    <<: *xunjian
    command: [serve, --host, 0.0.0.0, --workers, "${WEB_PROCESSES:-2}"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
      start_period: 2m

  assess: {<<: *assess, profiles: [cpu]}
  train: {<<: *train, profiles: [cpu]}
  assess-gpu: {<<: [*gpu, *assess]}
  train-gpu: {<<: [*gpu, *train]}

  postgresql:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: xunjian
      POSTGRES_PASSWORD: ${SERVICE_PASSWORD:?}
    shm_size: 256m
    volumes: ["postgresql:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, xunjian]
      interval: 3s
      retries: 40

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --requirepass, "${SERVICE_PASSWORD:?}"]
    volumes: ["redis:/data"]

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${SERVICE_PASSWORD:?}
      NEO4J_dbms_usage__report_enabled: "false"
    volumes: ["neo4j:/data"]

networks:
  default:
    ipam:
      config: [{subnet: 172.30.83.0/24, gateway: 172.30.83.1}]

volumes: {data: {}, files: {}, backups: {}, postgresql: {}, redis: {}, neo4j: {}}
