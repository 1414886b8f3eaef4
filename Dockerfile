FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/seeno \
    && /opt/seeno/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home seeno \
    && install --directory --owner seeno --group seeno /data
COPY --from=build /opt/seeno /opt/seeno
# The kernels are compiled for the processor that runs them, so their cache lies with the data.
ENV PATH=/opt/seeno/bin:$PATH \
    SEENO_DB=/data/seeno.db \
    SEENO_HOST=0.0.0.0 \
    NUMBA_CACHE_DIR=/data/kernels
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8766
# Not urllib, which would go through any HTTP_PROXY that the engine sets.
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8766); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
# No shell stands between, so SIGTERM reaches Seeno itself.
ENTRYPOINT ["seeno"]
CMD ["serve", "--port", "8766", "--no-browser"]
