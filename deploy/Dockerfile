# Build from the repository's root: docker build -f deploy/Dockerfile -t gridwire .
FROM python:3.13-slim AS build
COPY deploy/requirements.txt /source/
RUN python -m venv --without-pip /opt/gridwire
RUN pip --python /opt/gridwire/bin/python install --no-cache-dir --no-deps --require-hashes -r /source/requirements.txt
COPY pyproject.toml README.md /source/
COPY schemas /source/schemas
COPY libs /source/libs
COPY services /source/services
COPY cli /source/cli
RUN pip --python /opt/gridwire/bin/python install --no-cache-dir --no-deps /source

FROM python:3.13-slim
COPY --from=build /opt/gridwire /opt/gridwire
ENV PATH=/opt/gridwire/bin:$PATH \
    GRIDWIRE_GATEWAY_HOST=0.0.0.0 \
    GRIDWIRE_OPS_HOST=0.0.0.0 \
    GRIDWIRE_OPS_PORT=9000
USER 10001:10001
EXPOSE 8000 9000
ENTRYPOINT ["gridwire"]
