//! A winning machine as a part for later levels.

use std::sync::Arc;

use vivarium_analysis::circuit::{Medium, cells_of, measure, trim_leads};
use vivarium_engine::JobContext;
use vivarium_engine::parts::{Design, Parts};
use vivarium_engine::puzzle::Table;

use super::definition::Challenge;
use super::file::built_in;
use super::machine::level_name;

impl Challenge {
    /// The winning `parts` as one design, if a later level's tray names this one. There is none
    /// if an output's timing depends on the case, as no gate could then be kept in step with it.
    pub async fn design_of(&self, parts: &Parts, cx: &JobContext) -> Option<Arc<Design>> {
        let mut tables = built_in().iter().filter_map(Challenge::table);
        let table = self.table().filter(|_| tables.any(|it| it.tray.contains(&self.id)))?;
        let mut cells = cells_of(parts, self.medium());
        let inputs = table.inputs.iter().map(|pin| (pin.signal, pin.time.unwrap_or(0).into()));
        let mut inputs = Vec::from_iter(inputs);
        if self.medium() == Medium::WireWorld {
            let outputs = Vec::from_iter(table.outputs.iter().map(|pin| pin.signal));
            cells = trim_leads(&cells, &mut inputs, &outputs)?;
        }
        let part = measure(level_name(&self.id)?, &cells, &inputs, self.medium(), cx).await.ok()?;
        follows(&part.design, table).then_some(part.design)
    }
}

/// Whether `design` has the table's cases, and one time for each output.
fn follows(design: &Design, table: &Table) -> bool {
    let mut times = Vec::from_iter(design.cases.iter().flat_map(|it| &it.outputs));
    times.sort_unstable();
    times.dedup();
    let has_case = |&(inputs, outputs): &(u8, u8)| {
        inputs == 0 || design.case(inputs).is_some_and(|it| it.len() as u32 == outputs.count_ones())
    };
    [times.len(), design.outputs.len()] == [table.outputs.len(); 2]
        && table.rows.iter().all(has_case)
}
