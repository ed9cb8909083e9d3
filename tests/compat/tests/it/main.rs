//! What the releases did, through their documented API alone. A failure here is a broken promise.

#[macro_use]
mod pin;

#[cfg(not(target_family = "wasm"))]
mod build_api;
mod generated_api;
#[cfg(not(target_family = "wasm"))]
mod live_api;
mod pins;
mod runtime_api;
mod sample;
mod saves;
mod transcript;
