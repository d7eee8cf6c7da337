//! Workers, which share no memory with this program: the host starts them and carries their messages.
//! Each runs a [`Server`](crate::Server).

use std::sync::OnceLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

static WORKERS: OnceLock<&dyn Workers> = OnceLock::new();

/// What a Worker runs. A page downloads the finder only once it is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    /// [`Server::default`](crate::Server::default).
    Common,
    /// [`Server::finder`](crate::Server::finder).
    Finder,
}

/// How a host starts Workers.
pub trait Workers: Sync {
    /// A new Worker. Messages wait until it is running.
    fn start(&self, program: Program) -> Box<dyn Connection>;

    /// Whether one would start at once.
    fn are_ready(&self) -> bool;

    /// The machine's cores.
    fn cores(&self) -> usize;
}

/// A Worker, which ends when this is dropped.
pub trait Connection: Send + Sync {
    /// Sends a message for [`Server::receive`](crate::Server::receive).
    fn send(&self, message: Vec<u8>);

    /// The next of its replies, if there is one yet.
    fn receive(&self) -> Result<Option<Vec<u8>>, Lost>;
}

/// The Worker has died or never started, and all its replies have been read.
pub struct Lost;

/// From now on, stepping and [`Work`](super::Work) go to these Workers.
pub fn use_workers(workers: &'static dyn Workers) {
    WORKERS.get_or_init(|| workers);
}

pub(crate) fn workers() -> Option<&'static dyn Workers> {
    let workers = WORKERS.get().copied();
    // Knowing this, the compiler leaves what only Workers do out of the game's download.
    match cfg!(target_arch = "wasm32") {
        true => Some(workers.expect("a browser has no threads")),
        false => workers,
    }
}

/// What a Worker says of a piece of work.
#[derive(Serialize, Deserialize)]
pub(crate) enum Reply<T> {
    Progress(f32),
    Result(T),
    Done,
}

/// MessagePack, with fields' names, since scenes leave out those that are not set.
pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("every message can be written")
}

/// A message for a Worker: its subject, and then a value.
pub(crate) fn request(subject: &str, value: &impl Serialize) -> Vec<u8> {
    let mut message = encode(&subject);
    rmp_serde::encode::write_named(&mut message, value).expect("every message can be written");
    message
}

pub(crate) fn receive<T: DeserializeOwned>(connection: &dyn Connection) -> Result<Option<T>, Lost> {
    connection.receive()?.map(|bytes| rmp_serde::from_slice(&bytes).map_err(|_| Lost)).transpose()
}
