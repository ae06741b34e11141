FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY Cargo.toml Cargo.lock README.md ./
COPY src src
RUN cargo build --release --locked --bin kingsnake
# A pattern may match nothing, and an empty file of weights means the defaults.
COPY Cargo.toml weights.tom[l] ./
RUN touch weights.toml && chmod 644 weights.toml

FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /src/target/release/kingsnake /usr/local/bin/kingsnake
COPY --from=build /src/weights.toml /weights.toml
USER 65532:65532
ENV KINGSNAKE_HOST=0.0.0.0 PORT=8080 KINGSNAKE_WEIGHTS=/weights.toml
EXPOSE 8080
ENTRYPOINT ["/usr/local/bin/kingsnake"]
CMD ["serve"]
