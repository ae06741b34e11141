FROM rust:1.95-trixie AS build
WORKDIR /src
COPY Cargo.toml Cargo.lock README.md build.rs ./
COPY src src
COPY examples examples
# Your own snake: the name of a file in examples/, without .rs.
ARG EXAMPLE
RUN cargo build --release --locked ${EXAMPLE:+--example "$EXAMPLE"} \
    && cp "target/release/${EXAMPLE:+examples/}${EXAMPLE:-kingsnake}" snake
# A pattern may match nothing, and an empty file of weights means the defaults.
COPY Cargo.toml weights.tom[l] *.network /weights/
RUN cd /weights && rm Cargo.toml && touch weights.toml && chmod 644 ./*
# The snake adds to its memory of rivals, so that has a folder which it may write to.
COPY Cargo.toml rivals.memor[y] /memory/
RUN rm /memory/Cargo.toml

FROM gcr.io/distroless/cc-debian13:nonroot
COPY --from=build /src/snake /usr/local/bin/kingsnake
COPY --from=build /weights/ /
COPY --from=build --chown=65532:65532 /memory/ /memory/
USER 65532:65532
ENV KINGSNAKE_HOST=0.0.0.0 PORT=8080 KINGSNAKE_MEMORY=/memory/rivals.memory KINGSNAKE_WEIGHTS=/weights.toml
EXPOSE 8080
ENTRYPOINT ["/usr/local/bin/kingsnake"]
