FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY keno keno
RUN python -m venv /opt/keno \
    && /opt/keno/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.11-slim
# Mount a volume on /app/data, as compose.yaml does. None is declared here, since Railway refuses that.
# A new named volume takes its owner and mode from this folder.
RUN useradd --uid 10001 --user-group --home-dir /app --no-create-home --shell /usr/sbin/nologin keno \
    && install -d -o keno -g keno -m 700 /app /app/data
COPY --from=build /opt/keno /opt/keno
ENV PATH=/opt/keno/bin:$PATH PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /app
HEALTHCHECK --interval=1m --timeout=30s --start-period=2m CMD ["keno-bot", "status"]
CMD ["keno-bot"]
