FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY Cargo.toml Cargo.lock README.md ./
COPY src src
RUN cargo build --release --locked --bin kingsnake

FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /src/target/release/kingsnake /usr/local/bin/kingsnake
USER 65532:65532
ENV KINGSNAKE_HOST=0.0.0.0 PORT=8080
EXPOSE 8080
ENTRYPOINT ["/usr/local/bin/kingsnake"]
CMD ["serve"]
