//! The daily puzzle: playing it, its streak, and a line to share.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};
use vivarium_engine::Pattern;
use vivarium_library::challenge::daily;

use crate::game::core::{AddCommands, Command, Group, Share, Translations, icon};
use crate::game::features::challenges::{
    Attempt, Begin, BestScores, DailyResult, KeepScores, Lost, Origin, Won,
};
use crate::game::widgets::Widgets;

pub(super) fn plugin(app: &mut App) {
    let commands = vec![
        Command::new("daily", icon::CALENDAR_BLANK, PlayDaily { days_ago: 0 }),
        Command::new("share-daily", icon::COPY, ShareDaily),
    ];
    app.init_resource::<Today>()
        .add_commands(Group::Learn, 1, commands)
        .add_systems(First, follow_clock)
        .add_observer(play)
        .add_observer(share)
        .add_observer(|_: On<Won>, mut commands: Commands| {
            commands.run_system_cached_with(count_try, true)
        })
        .add_observer(|_: On<Lost>, mut commands: Commands| {
            commands.run_system_cached_with(count_try, false)
        });
}

/// The number of today's puzzle.
#[derive(Resource, Default)]
pub struct Today(pub u32);

#[derive(Event, Clone)]
struct PlayDaily {
    days_ago: u32,
}

/// Copies a line about the latest puzzle that was solved, up to the one on the board.
#[derive(Event, Clone)]
struct ShareDaily;

fn follow_clock(mut today: ResMut<Today>, mut last: Local<u32>) {
    if std::mem::replace(&mut *last, daily::today()) != *last {
        today.0 = *last;
    }
}

fn play(request: On<PlayDaily>, today: Res<Today>, mut commands: Commands) {
    let number = today.0 - request.days_ago;
    let (challenge, origin) = (daily::puzzle(number), Origin::Daily(number));
    commands.trigger(Begin { challenge, origin, added: Pattern::new() });
}

/// Only the tries up to the first win count.
fn count_try(
    In(is_solved): In<bool>,
    attempt: Res<Attempt>,
    mut scores: ResMut<BestScores>,
    mut commands: Commands,
) {
    let Origin::Daily(number) = attempt.origin else { return };
    let result = scores.daily.entry(number).or_default();
    if !result.is_solved {
        let (tries, hints) =
            (result.tries.saturating_add(1), result.hints.max(attempt.hints as u32));
        *result = DailyResult { is_solved, tries, hints };
        commands.trigger(KeepScores);
    }
}

fn is_solved(scores: &BestScores, number: u32) -> bool {
    scores.daily.get(&number).is_some_and(|result| result.is_solved)
}

fn streak(scores: &BestScores, today: u32) -> u32 {
    daily::streak(today, |number| is_solved(scores, number))
}

fn share(
    _: On<ShareDaily>,
    attempt: Option<Res<Attempt>>,
    (scores, today, translations): (Res<BestScores>, Res<Today>, Res<Translations>),
    mut commands: Commands,
) {
    let latest = match attempt.as_deref() {
        Some(&Attempt { origin: Origin::Daily(number), .. }) => number,
        _ => today.0,
    };
    let Some((&number, result)) = scores.daily.range(..=latest).rfind(|(_, it)| it.is_solved)
    else {
        return commands.trigger(PlayDaily { days_ago: 0 });
    };
    let numbers = [number, result.tries, result.hints, streak(&scores, number)];
    let [number, tries, hints, streak] = numbers.map(|it| translations.number(it));
    let values = [("number", &*number), ("tries", &tries), ("hints", &hints), ("streak", &streak)];
    commands.trigger(Share::CopyText(translations.with("daily-line", &values)));
}

/// Its part of the Learn tab.
pub fn daily_puzzle(
    InMut(ui): InMut<Ui>,
    mut widgets: Widgets,
    (scores, today): (Res<BestScores>, Res<Today>),
) {
    let status = match streak(&scores, today.0) {
        0 => String::new(),
        days => widgets.counted("daily-streak", days),
    };
    let is_done = is_solved(&scores, today.0);
    let label = widgets.titled(if is_done { icon::CHECK } else { icon::CALENDAR_BLANK }, "daily");
    let button =
        egui::Button::new(label).right_text(RichText::new(status).color(widgets.theme.accent));
    ui.add_space(4.0);
    widgets.bind(ui.add(button.truncate().min_size(vec2(ui.available_width(), 34.0))), "daily");
    if is_done {
        widgets.labelled(ui, "share-daily");
    }
    // A day of UTC may pass between two of the player's own.
    if today.0 > 2 && !is_solved(&scores, today.0 - 1) && is_solved(&scores, today.0 - 2) {
        let yesterday = PlayDaily { days_ago: 1 };
        widgets.titled_action(ui, icon::CLOCK_COUNTER_CLOCKWISE, "daily-yesterday", yesterday);
    }
}
