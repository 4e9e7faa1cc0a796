# From the top of a clone: docker build -f docker/Dockerfile -t mastaba .

# Any image of Debian 12 or 13. Only the libraries that the programs load go from it into the result.
ARG BASE=debian:12-slim
# Any image that has /bin/micromamba, which fetches Emscripten.
ARG MICROMAMBA=mambaorg/micromamba:2

FROM ${MICROMAMBA} AS micromamba

FROM ${BASE} AS build
WORKDIR /src
COPY --from=micromamba /bin/micromamba /usr/local/bin/
COPY scripts/lib scripts/lib
RUN bash -c 'source scripts/lib/common.sh && source scripts/lib/emscripten.sh \
 && install_packages build web && fetch_library_sources browser && find_emscripten'
COPY . .
ARG CMAKE_BUILD_PARALLEL_LEVEL
RUN scripts/build --no-client && scripts/build-web
RUN docker/gather-files.sh build/bin /image mastaba build/web && mkdir /empty

# scripts/package --docker makes any game's image of this stage too.
FROM scratch
COPY --from=build /image /
COPY --from=build --chown=10001:10001 /empty /data
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
ENV PATH=/usr/bin MASTABA_DATA_DIR=/data
WORKDIR /data
VOLUME /data
EXPOSE 27600/udp 27601/tcp 27600/tcp 27610/udp
# Unless it is named, older engines take SIGHUP too for a request to stop, and restart no more.
STOPSIGNAL SIGTERM
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["mastaba", "ctl", "health"]
ENTRYPOINT ["mastaba-server"]
