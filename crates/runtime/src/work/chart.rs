//! Drawing a chart as a PNG.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use vivarium_engine::{JobContext, Limit};
use vivarium_picture::chart::Chart;

use crate::pool::Work;

/// Makes the file of a chart.
#[derive(Serialize, Deserialize)]
pub struct DrawChart(pub Chart);

impl Work for DrawChart {
    const SUBJECT: &str = "chart";

    type Output = Result<ByteBuf, Limit>;

    async fn run(self, cx: &JobContext, send: &dyn Fn(Self::Output)) {
        send(Ok(self.0.png(cx).await.into()));
    }

    fn lost() -> Self::Output {
        Err(Limit::WorkerLost)
    }
}
