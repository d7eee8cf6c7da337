//! `vivarium-cli identify`: says what a whole pattern is.

use clap::Args;
use serde_json::{Value, json};
use vivarium_analysis::{
    Growth, GrowthKind, Heading, Hint, Identity, Kind, Motion, identify, identify_async,
};
use vivarium_engine::Rule;
use vivarium_finder::{FindError, RuleRange, RuleRanges};
use vivarium_library::Names;

use super::home::names;
use super::input::Input;
use super::machine::Machine;
use super::number::grouped;
use super::output::{self, Failure};
use super::progress;

/// Say whether a pattern is a still life, oscillator, spaceship, gun, rake, puffer or breeder, and name it
#[derive(Args)]
pub struct Identify {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    machine: Machine,
    /// Also pick a random isotropic rule in which it works, by this number, and run it there
    #[arg(long, value_name = "SEED")]
    random_rule: Option<u64>,
    /// Report in JSON
    #[arg(long)]
    json: bool,
}

impl Identify {
    pub fn run(self) -> Result<(), Failure> {
        let scene = self.input.scene_to_analyse(&self.machine)?;
        let (current, options) = (scene.rule.at(scene.generation), self.machine.options());
        let identity = progress::with_bar("Identifying", async |cx| {
            identify_async(&scene.pattern, &current, options, cx).await
        })?;
        if let Some(hint @ Hint::Edges { rule, .. }) = identity.hint() {
            output::tell("hint", format_args!("{hint}; add --rule {rule}"));
        }
        let (names, rule) = (&names(), &scene.rule);
        let ranges = progress::with_bar("Finding its rules", async |cx| {
            RuleRanges::of(&scene.pattern, &current, identity.motion()?.period, cx).await
        });
        let random = self.random_rule.map(|seed| {
            let range = ranges.as_ref().and_then(|it| it.isotropic.as_ref());
            let random = range.ok_or("no range of isotropic rules is known for it")?.random(seed);
            let there = identify(&rule.for_analysis(&scene.pattern).0, &random)?;
            let works = there.motion() == identity.motion();
            Ok::<_, Failure>(works.then(|| random.to_string()).ok_or(FindError::Unverified)?)
        });
        let (random, generation) = (random.transpose()?, scene.generation);
        let ends = |range: Option<&RuleRange>| {
            range.map(|it| [&it.least, &it.greatest].map(Rule::to_string))
        };
        let totalistic = ends(ranges.as_ref().and_then(|it| it.totalistic.as_ref()));
        let isotropic = ends(ranges.as_ref().and_then(|it| it.isotropic.as_ref()));
        if self.json {
            let mut report = json_report(&identity, generation, rule, names);
            report["rule_range"] =
                json!(ranges.map(|_| json!({ "totalistic": totalistic, "isotropic": isotropic })));
            random.into_iter().for_each(|rule| report["random_rule"] = rule.into());
            return output::print(report);
        }
        let mut report = text_report(&identity, generation, rule, names);
        for (heading, range) in
            ["Rules", ""].into_iter().zip(totalistic.into_iter().chain(isotropic))
        {
            report += &format!("\n{heading:9}{}", range.join(" to "));
        }
        random.into_iter().for_each(|rule| report += &format!("\nRandom   {rule}"));
        output::print(report)
    }
}

fn json_report(identity: &Identity, generation: u128, rule: &Rule, names: &Names) -> Value {
    let (motion, record) = (identity.motion(), names.find(identity, rule));
    let growth = identity.growth().map(|growth| {
        let Motion { period, dx, dy, .. } = growth.motion();
        let makes = growth.makes().iter().map(|(object, count)| {
            let name = names.find(object, rule).map(|record| record.name);
            json!({ "apgcode": object.apgcode(), "name": name, "count": count })
        });
        let makes = Value::from_iter(makes);
        json!({ "kind": growth.kind().name(), "period": period, "dx": dx, "dy": dy, "makes": makes })
    });
    let growth = growth.or(identity.growth_kind().map(
        |kind| json!({ "kind": kind.name(), "period": null, "dx": null, "dy": null, "makes": [] }),
    ));
    let becomes = identity.becomes().map(|becomes| {
        json!({
            "kind": becomes.identity().kind().name(),
            "period": becomes.identity().motion().map(|motion| motion.period),
            "generation": generation.saturating_add(becomes.after().into()).to_string(),
        })
    });
    json!({
        "kind": identity.kind().name(),
        "period": motion.map(|motion| motion.period),
        "dx": motion.map(|motion| motion.dx),
        "dy": motion.map(|motion| motion.dy),
        "speed": motion.and_then(|motion| motion.speed()),
        "apgcode": identity.apgcode(),
        "name": record.map(|record| record.name),
        "discoverer": record.and_then(|record| record.discoverer),
        "year": record.and_then(|record| record.year),
        "heat": identity.heat(),
        "volatility": identity.volatility(),
        "growth": growth,
        "becomes": becomes,
    })
}

fn text_report(identity: &Identity, generation: u128, rule: &Rule, names: &Names) -> String {
    let record = names.find(identity, rule);
    let found = record.map(|record| {
        let (by, year) = (record.discoverer, record.year);
        let parts =
            by.map(|by| format!("by {by}")).into_iter().chain(year.map(|it| format!("in {it}")));
        Vec::from_iter(parts).join(" ")
    });
    let makes = identity.growth().map(|growth| {
        let each = growth.makes().iter().map(|(object, count)| {
            let name = names.find(object, rule).map(|record| record.name).or(object.apgcode());
            format!("{count} × {}", name.unwrap_or_default())
        });
        format!("{} in each period", Vec::from_iter(each).join(", "))
    });
    let becomes = identity.becomes().map(|becomes| {
        let (end, at) = (becomes.identity(), generation.saturating_add(becomes.after().into()));
        let name = names.find(end, rule).map(|record| record.name).or(end.apgcode());
        match name.filter(|_| end.kind() != Kind::Empty) {
            Some(name) => format!("{name} at generation {}: {}", grouped(at), describe(end)),
            None => format!("empty at generation {}", grouped(at)),
        }
    });
    let heat = identity.heat().filter(|&heat| heat > 0.0).map(|heat| match identity.volatility() {
        Some(volatility) => format!("{heat:.2}, with a volatility of {volatility:.2}"),
        None => format!("{heat:.2}"),
    });
    let lines = [
        ("Name", record.map(|record| record.name.to_owned())),
        ("Kind", Some(describe(identity))),
        ("Becomes", becomes),
        ("Makes", makes),
        ("Apgcode", identity.apgcode().map(str::to_owned)),
        ("Heat", heat),
        ("Found", found.filter(|found| !found.is_empty())),
    ];
    let lines = lines.into_iter().filter_map(|(key, value)| Some(format!("{key:9}{}", value?)));
    Vec::from_iter(lines.map(|line| output::one_line(&line))).join("\n")
}

fn describe(identity: &Identity) -> String {
    let growth = identity.growth();
    let Some(motion) = identity.motion().or(growth.map(Growth::motion)) else {
        return match identity.kind() {
            Kind::Empty => "empty".to_owned(),
            _ if identity.growth_kind() == Some(GrowthKind::Breeder) => {
                "breeder: its population grows with the square of time".to_owned()
            }
            _ if identity.becomes().is_some() => "unsettled: it never comes back".to_owned(),
            _ => format!("unsettled: gave up after {} generations", grouped(identity.watched())),
        };
    };
    let (period, speed) = (grouped(motion.period), motion.speed().unwrap_or_default());
    let kind = growth.map_or(identity.kind().name(), |it| it.kind().name());
    let heading = match motion.heading() {
        None if identity.kind() == Kind::StillLife => return "still life".to_owned(),
        None => return format!("{kind}, period {period}"),
        Some(Heading::Orthogonal) => "orthogonal",
        Some(Heading::Diagonal) => "diagonal",
        Some(Heading::Oblique) => "oblique",
    };
    let steps = [(motion.dx, "left", "right"), (motion.dy, "up", "down")].into_iter();
    let steps = steps
        .filter(|&(cells, ..)| cells != 0)
        .map(|(cells, back, on)| format!("{} {}", cells.abs(), if cells < 0 { back } else { on }));
    let steps = steps.collect::<Vec<_>>().join(" and ");
    format!("{kind}, {speed} {heading}: {steps} in a period of {period}")
}
