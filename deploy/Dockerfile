# Untested: this image has never been built.
#   docker build -f deploy/Dockerfile -t hokm-bot .
#   docker run -d --restart on-failure:20 --env-file .env -v hokm:/data hokm-bot
FROM python:3.12-slim
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY migrations migrations
RUN pip install --no-cache-dir ".[postgres]" && useradd --create-home --home-dir /data hokm
USER hokm
WORKDIR /data
VOLUME /data
CMD ["hokm-bot", "run"]
