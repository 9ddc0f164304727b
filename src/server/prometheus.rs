//! Serves the metrics. They have an address of their own, so that visitors need not reach them.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use axum::routing::get;
use metrics::gauge;
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use tokio::net::TcpListener;

use super::Server;

const BUCKET_SECONDS: [f64; 8] = [0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 2.5, 5.0];
/// Samples pile up in memory until they are sorted into their buckets.
const UPKEEP_PERIOD: Duration = Duration::from_secs(5);

pub async fn start(server: &Arc<Server>, address: SocketAddr) -> anyhow::Result<()> {
    let listener = TcpListener::bind(address).await;
    let listener = listener.with_context(|| format!("cannot listen on {address} for metrics"))?;
    let builder = PrometheusBuilder::new().set_buckets(&BUCKET_SECONDS)?;
    let recorder = builder.install_recorder()?;
    tracing::info!("metrics are at http://{}/metrics", listener.local_addr()?);

    server.spawn_until_stopped(keep_up(recorder.clone()));
    let measured = server.clone();
    let scrape = move || async move {
        read_gauges(&measured).await;
        recorder.render()
    };
    let routes = Router::new().route("/metrics", get(scrape));
    server.spawn_until_stopped(async { drop(axum::serve(listener, routes).await) });
    Ok(())
}

async fn keep_up(recorder: PrometheusHandle) {
    loop {
        tokio::time::sleep(UPKEEP_PERIOD).await;
        recorder.run_upkeep();
    }
}

async fn read_gauges(server: &Server) {
    gauge!("filotto_sockets").set(server.limits.socket_count() as f64);
    gauge!("filotto_games_in_memory").set(server.games.all().len() as f64);
    if let Ok(count) = server.store.count_rooms().await {
        gauge!("filotto_rooms").set(count as f64);
    }
    if let Ok(count) = server.store.count_open_games().await {
        gauge!("filotto_open_games").set(count as f64);
    }
}
