# Untested: this image has never been built.
#   docker build -f deploy/Dockerfile -t hokm-bot .
#   docker run -d --restart unless-stopped --env-file .env -v hokm:/data hokm-bot
FROM python:3.12-slim
WORKDIR /source
COPY requirements.txt requirements-full.txt ./
RUN pip install --no-cache-dir -r requirements-full.txt
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY migrations migrations
RUN pip install --no-cache-dir --no-deps . && useradd --create-home --home-dir /data hokm
USER hokm
WORKDIR /data
VOLUME /data
CMD ["hokm-bot", "run"]
