# For macOS and Windows; docs/install.md says how to run it.
FROM debian:12-slim AS build
ENV LC_ALL=C.UTF-8
COPY . /source
RUN /source/scripts/run --version \
    && apt-get install -y --no-install-recommends dpkg-dev file \
    && cpack --config /source/build/CPackConfig.cmake -B /packages

FROM debian:12-slim
COPY --from=build /packages/*.deb /packages/
# The slim image has no folder for man pages, and Java's packages expect one.
RUN mkdir -p /usr/share/man/man1 \
    && apt-get update \
    && apt-get install -y --no-install-recommends /packages/*.deb default-jdk-headless python3 git \
    && rm -rf /packages /var/lib/apt/lists/* \
    && useradd --create-home grader \
    && install -d -o grader /work \
    && install -d -m 1777 /cache
USER grader
ENV XDG_CACHE_HOME=/cache
WORKDIR /work
ENTRYPOINT ["grader"]
CMD ["--help"]
