//! `list`: the built-in and saved scenes.

use clap::Args;
use serde_json::{Value, json};
use vivarium_engine::Scene;
use vivarium_engine::job::finish;
use vivarium_library::{Listing, built_in, nickname};

use super::home;
use super::output::{self, Failure};

/// List the built-in and saved scenes
#[derive(Args)]
pub struct List {
    /// Show only scenes with this in their name, their nickname or a tag
    text: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self) -> Result<(), Failure> {
        let saved = finish(async |cx| home::library().list(cx).await)
            .unwrap_or_else(|problem| Listing { scenes: Vec::new(), problems: vec![problem] });
        for problem in &saved.problems {
            output::tell("warning", problem);
        }

        let wanted = self.text.unwrap_or_default().to_lowercase();
        let matches = |text: &str| text.to_lowercase().contains(&wanted);
        let is_found =
            |scene: &Scene| matches(&scene.name) || scene.tags.iter().any(|it| matches(it));
        let scenes = (built_in().iter())
            .filter(|it| is_found(&it.scene) || nickname(it.stem).is_some_and(matches))
            .map(|it| (&it.scene, false))
            .chain(saved.scenes.iter().filter(|it| is_found(it)).map(|scene| (scene, true)));

        if self.json {
            let entry = |(scene, saved): (&Scene, bool)| json!({ "name": scene.name, "tags": scene.tags, "saved": saved });
            return output::print(Value::from_iter(scenes.map(entry)));
        }
        for (scene, saved) in scenes {
            let tags = scene.tags.iter().map(String::as_str).chain(saved.then_some("saved"));
            let line = format!("{:32}  {}", scene.name, Vec::from_iter(tags).join(", "));
            output::print(output::one_line(line.trim_end()))?;
        }
        Ok(())
    }
}
