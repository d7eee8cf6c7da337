//! Short messages. Most go by themselves, but a failure that offers a way out waits for an answer.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use vivarium_engine::message::Explain;
use vivarium_viewer::Translations;

use super::action::Action;
use super::idle::Awake;
use super::schedule::GameSystems;
use super::text::capitalised;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toasts>().add_systems(Update, expire.in_set(GameSystems::Draw));
}

const MOST_AT_ONCE: usize = 3;
/// A message that quotes a file could be of any length.
const MOST_CHARACTERS: usize = 400;

pub struct Toast {
    /// The message that `text` came from.
    id: String,
    pub text: String,
    pub is_error: bool,
    /// A button's label and action.
    pub offer: Option<(String, Action)>,
    expires: Option<Duration>,
}

impl Toast {
    /// Whether it stays until the player closes it.
    pub fn waits(&self) -> bool {
        self.is_error && self.offer.is_some()
    }
}

/// From the bottom of the stack up. Those that wait come first, so that their buttons stay put
/// while others come and go.
#[derive(Resource, Default)]
pub struct Toasts(pub Vec<Toast>);

impl Toasts {
    /// Removes the remarks that are on show, and leaves failures and offers.
    pub fn forget_remarks(&mut self) {
        self.0.retain(|toast| toast.is_error || toast.offer.is_some() || toast.expires.is_none());
    }
}

/// What a system needs to tell the player something.
#[derive(SystemParam)]
pub struct Notices<'w> {
    toasts: ResMut<'w, Toasts>,
    pub translations: Res<'w, Translations>,
}

impl Notices<'_> {
    /// Shows the message `id`.
    pub fn say(&mut self, id: &str, values: &[(&str, &str)]) {
        self.push(id, values, false)
    }

    /// Shows the message `id`, which has a `$cause`, as an error.
    pub fn fail(&mut self, id: &str, cause: &dyn Explain) {
        self.push(id, &[("cause", &self.translations.explain(cause))], true)
    }

    /// Shows the message `id`, which has a `$cause`, as a remark.
    pub fn warn(&mut self, id: &str, cause: &dyn Explain) {
        self.say(id, &[("cause", &self.translations.explain(cause))])
    }

    /// Says why a change was refused, if it was.
    pub fn check<T>(&mut self, result: Result<T, impl Explain>) -> Option<T> {
        result.map_err(|cause| self.fail("refused", &cause)).ok()
    }

    /// Adds a button, labelled with the message `id`, to the message just shown.
    pub fn offer(&mut self, id: &str, action: impl Into<Action>) {
        if let Some(toast) = self.toasts.0.last_mut() {
            toast.offer = Some((self.translations.get(id), action.into()));
        }
        self.toasts.0.sort_by_key(|toast| !toast.waits());
    }

    /// Takes back the message `id`, now that it is no longer true.
    pub fn withdraw(&mut self, id: &str) {
        self.toasts.0.retain(|toast| toast.id != id);
    }

    fn push(&mut self, id: &str, values: &[(&str, &str)], is_error: bool) {
        let text = self.translations.with(id, values);
        let text = capitalised(&String::from_iter(text.chars().take(MOST_CHARACTERS)));
        let toasts = &mut self.toasts.0;
        toasts.retain(|toast| toast.text != text);
        if toasts.len() >= MOST_AT_ONCE {
            toasts.remove(toasts.iter().position(|toast| !toast.waits()).unwrap_or(0));
        }
        toasts.push(Toast { id: id.to_owned(), text, is_error, offer: None, expires: None });
    }
}

fn expire(mut toasts: ResMut<Toasts>, mut awake: ResMut<Awake>, time: Res<Time<Real>>) {
    let now = time.elapsed();
    toasts.0.retain_mut(|toast| {
        if toast.waits() {
            return true;
        }
        let to_act = if toast.is_error || toast.offer.is_some() { 10_000 } else { 2_500 };
        let shown_for = Duration::from_millis(to_act + 50 * toast.text.len() as u64);
        let left = toast.expires.get_or_insert(now + shown_for).checked_sub(now);
        left.map(|left| awake.after(left)).is_some()
    });
}
