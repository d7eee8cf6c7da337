//! Drawing the frames of a plan, one by one.

use vivarium_engine::annotations::Colour;
use vivarium_engine::{JobContext, Limit, Memory, Options, Scene};

use super::annotations::{Annotations, Mapping, Moment};
use super::canvas::Canvas;
use super::caption::Caption;
use super::error::PictureError;
use super::layout::Layout;
use super::look::{Colouring, Look, REMEMBERED_GENERATIONS};
use super::medium::Medium;
use super::painting::Painting;
use super::palette::{Palette, state_colours};
use super::picture::{Picture, Size};
use super::plan::Plan;
use super::run::Run;
use super::screen::Screen;
use super::stack::{Orbit, Stack};
use super::view::View;

/// The camera stands at one of so many places in a cell.
const CAMERA_STEPS: usize = 1 << 20;

pub struct Frames<'a> {
    plan: Plan,
    run: Run,
    subject: Subject,
    annotations: Annotations<'a>,
    /// One for each stop of a tour.
    captions: Vec<Option<Caption>>,
    background: Colour,
    /// What the engine and its board must fit in.
    memory: Memory,
    painting: Painting,
    /// What the painting shows.
    shown: Option<Shot>,
}

enum Subject {
    Plain(Canvas, Box<Palette>),
    /// With the view at each stop of a tour, or else with that of the first frame.
    Screen(Box<Screen>, Vec<View>),
    /// With the stack as it was at the start.
    Stack {
        stack: Stack,
        first: Stack,
        orbit: Orbit,
        colours: Box<[Colour; 256]>,
    },
}

/// Two frames with the same shot have the same pixels.
#[derive(Clone, Copy, PartialEq)]
struct Shot {
    elapsed: u128,
    camera: (i64, i64),
    pan: [usize; 2],
    view: Option<View>,
    stop: Option<usize>,
}

impl<'a> Frames<'a> {
    /// The annotations, captions and colours are those of `scene`, and the cells those of `plan`.
    pub async fn new(
        picture: &Picture,
        scene: &'a Scene,
        plan: Plan,
        medium: Medium,
        (options, memory): (&Options, Memory),
        cx: &JobContext,
    ) -> Result<Self, PictureError> {
        let moments = Vec::from_iter((0..plan.frames).map(|frame| plan.moment(frame)));
        let shown = if picture.stack.is_some() { &[][..] } else { &scene.markup.annotations };
        let annotations = Annotations::new(shown, &moments, cx).await;
        let mut layout = Layout::new(picture, &scene.rule, medium);
        layout.area = layout.area.map(|area| area.union(plan.followed.unwrap_or(area)));
        let (landscape, mut captions) = (layout.landscape(), Vec::new());
        for stop in scene.markup.tour.iter().filter(|_| plan.tour().is_some()) {
            captions.push(Caption::new(&stop.caption, landscape.size));
            cx.yield_now().await;
        }

        let (look, asked, rule) = (picture.look, &scene.script.colours, &plan.start.rule);
        let colours = state_colours(rule, asked, look.background, look.cells);
        let content = async || match layout.area {
            Some(_) => Ok(None),
            None => plan.bounds(options, cx).await,
        };
        let is_plain = look.is_plain() && matches!(picture.size, Size::LongerSide(_));
        let subject = if let Some((first, orbit)) = picture.stack.clone() {
            Subject::Stack { stack: first.clone(), first, orbit, colours: Box::new(colours) }
        } else if let Some(tour) = plan.tour() {
            let covered = captions.iter().flatten().map(Caption::height).fold(0.0, f32::max);
            let run = Run::new(&plan.start, options);
            let views = tour.views(scene, run, landscape, covered.into(), cx).await?;
            // A trail could pass for one of the cells that a caption speaks of.
            let has_trails = matches!(look.colouring, Colouring::Trails { .. });
            let colouring = if has_trails { Colouring::Plain } else { look.colouring };
            Subject::Screen(Box::new(Screen::new(Look { colouring, ..look }, asked)), views)
        } else if is_plain && !medium.is_video() {
            let zoom = |content| (layout.canvas(content).pixels_per_cell(), 1.0);
            let content = layout.with_annotations(content().await?, &annotations, zoom);
            let highest = if plan.is_still() {
                plan.start.pattern.highest_state().into()
            } else {
                rule.states() - 1
            };
            Subject::Plain(layout.canvas(content), Box::new(Palette::new(colours, highest)))
        } else {
            let zoom = |content| {
                let view = layout.view(content);
                (view.zoom(), view.magnification())
            };
            let content = layout.with_annotations(content().await?, &annotations, zoom);
            Subject::Screen(Box::new(Screen::new(look, asked)), vec![layout.view(content)])
        };

        let size = match &subject {
            Subject::Plain(canvas, _) => canvas.size(),
            Subject::Screen(_, views) => views[0].size,
            Subject::Stack { .. } => landscape.size,
        };
        Ok(Self {
            run: Run::new(&plan.start, options),
            plan,
            subject,
            annotations,
            captions,
            background: look.background,
            memory,
            painting: Painting { size, pixels: Vec::new(), work: 0 },
            shown: None,
        })
    }

    /// Shows the screen the generations before the first frame, from which ages and trails come.
    pub async fn recall_past(&mut self, options: &Options, cx: &JobContext) -> Result<(), Limit> {
        let (Subject::Screen(screen, views), Some((scene, age))) =
            (&mut self.subject, &self.plan.past)
        else {
            return Ok(());
        };
        let (mut run, remembered) = (Run::new(scene, options), REMEMBERED_GENERATIONS.into());
        for before in (1..=(*age).min(remembered)).rev() {
            run.go_to(age - before, cx).await?;
            screen.observe(&run, &views[0], remembered - before);
        }
        Ok(())
    }

    pub fn count(&self) -> u32 {
        self.plan.frames
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [usize; 2] {
        self.painting.size
    }

    /// The memory that it takes to draw a frame, in full colour or else by [`Frames::indexed`].
    pub fn working_bytes(&self, is_in_colour: bool) -> usize {
        let pixels = self.size()[0] * self.size()[1];
        match &self.subject {
            Subject::Plain(canvas, _) => {
                canvas.working_bytes(self.plan.start.rule.states() > 2, is_in_colour)
            }
            // A painting has colours and one shape's mask.
            Subject::Screen(_, views) => {
                4 * pixels + views.iter().map(Screen::working_bytes).max().unwrap_or(0)
            }
            // Colours and depths, at twice the size.
            Subject::Stack { .. } => (6 + 4 * 7) * pixels,
        }
    }

    /// Whether [`Frames::indexed`] can draw it.
    pub fn is_indexed(&self) -> bool {
        matches!(self.subject, Subject::Plain(..)) && self.annotations.is_empty()
    }

    /// The first frame as a palette's reds, greens and blues, and each pixel's index in it.
    pub fn indexed(&mut self) -> Option<(Vec<u8>, Vec<u8>)> {
        let is_indexed = self.is_indexed();
        match &mut self.subject {
            Subject::Plain(canvas, palette) if is_indexed => {
                let image = canvas.draw(&self.plan.start.pattern, (0, 0));
                let indices = palette.indices(&image.shades, &image.states).collect();
                Some((palette.colours.as_flattened().to_vec(), indices))
            }
            _ => None,
        }
    }

    /// The pixels of the frame that was drawn last, row by row.
    pub fn pixels(&self) -> &[Colour] {
        &self.painting.pixels
    }

    /// Draws a frame, unless it is the same shot as the last, and says whether it did.
    pub async fn draw(&mut self, frame: u32, cx: &JobContext) -> Result<bool, PictureError> {
        let (shot, moment) = (self.shot(frame), self.plan.moment(frame));
        let before = self.shown.replace(shot);
        if before == Some(shot) {
            return Ok(false);
        }
        self.painting.work = 0;
        if let Subject::Stack { stack, first, orbit, colours } = &mut self.subject {
            if before.is_some_and(|before| before.elapsed > shot.elapsed) {
                stack.clone_from(first);
            }
            if !self.plan.is_still() {
                grow(stack, &mut self.run, self.plan.start.generation, shot.elapsed, cx).await?;
            }
            self.painting.pixels = stack.pixels(*orbit, self.painting.size, colours);
        } else {
            if !self.plan.is_still() {
                self.run.go_to(shot.elapsed, cx).await?;
            }
            self.draw_board(shot, moment, cx).await?;
        }
        if let Some(caption) = shot.stop.and_then(|stop| self.captions[stop].as_ref()) {
            caption.paint(&mut self.painting, self.background);
        }
        cx.yield_now().await;
        Ok(true)
    }

    fn shot(&self, frame: u32) -> Shot {
        let (position, camera) = (self.plan.position(frame), self.plan.moment(frame).camera);
        let (elapsed, stop) = (self.plan.elapsed(frame), position.map(|it| it.stop));
        let still = Shot { elapsed, camera: (0, 0), pan: [0; 2], view: None, stop };
        match (&self.subject, position) {
            (Subject::Plain(canvas, _), _) => {
                Shot { camera, pan: self.plan.pan(frame, canvas.zoom()), ..still }
            }
            (Subject::Screen(_, views), Some(at)) => {
                let view = views[at.stop.saturating_sub(1)].towards(views[at.stop], at.glided);
                Shot { view: Some(view), ..still }
            }
            (Subject::Screen(_, views), None) => {
                let pan = self.plan.pan(frame, CAMERA_STEPS);
                let view = views[0].moved(camera, pan.map(|it| it as f64 / CAMERA_STEPS as f64));
                Shot { view: Some(view), ..still }
            }
            (Subject::Stack { .. }, _) => still,
        }
    }

    async fn draw_board(
        &mut self,
        shot: Shot,
        moment: Moment,
        cx: &JobContext,
    ) -> Result<(), PictureError> {
        let Self { plan, run, annotations, painting, background, .. } = self;
        match (&mut self.subject, shot.view) {
            (Subject::Plain(canvas, palette), _) => {
                let board = match (run.pattern(self.memory)?, shot.camera) {
                    (board, (0, 0)) => board,
                    (board, (x, y)) => board.translated(x.saturating_neg(), y.saturating_neg())?,
                };
                // The palette is the first rule's, and a paste may bring another.
                let board = plan.start.rule.with_known_states(&board);
                let [width, height] = painting.size;
                if painting.pixels.is_empty() || !annotations.is_empty() {
                    painting.pixels.resize(width * height, *background);
                    canvas.forget();
                }
                canvas.draw_changes(&board, shot.pan.into(), |y, shades, states| {
                    let row = painting.pixels[y * width..].iter_mut();
                    for (pixel, index) in row.zip(palette.indices(shades, states)) {
                        *pixel = palette.colours[usize::from(index)];
                    }
                });
                let place = &|point| canvas.place(moment.seen(point), shot.pan.into());
                let mapping = Mapping { place, zoom: canvas.pixels_per_cell(), magnification: 1.0 };
                annotations.paint(painting, mapping, moment.generation, *background, cx).await
            }
            (Subject::Screen(screen, _), Some(view)) => {
                let time = shot.elapsed.saturating_add(REMEMBERED_GENERATIONS.into());
                screen.observe(run, &view, time);
                screen.draw(run, &view, &mut painting.pixels);
                let (zoom, magnification) = (view.zoom(), view.magnification());
                let mapping = Mapping { place: &|point| view.place(point), zoom, magnification };
                annotations.paint(painting, mapping, moment.generation, *background, cx).await
            }
            _ => unreachable!("a stack is no board, and a screen's shot has a view"),
        }
    }
}

/// Adds the layers that are due by `elapsed` generations after `start`, which is that of `run`.
async fn grow(
    stack: &mut Stack,
    run: &mut Run,
    start: u128,
    elapsed: u128,
    cx: &JobContext,
) -> Result<(), Limit> {
    let (stride, now) = (u128::from(stack.stride()), start.saturating_add(elapsed));
    stack.retain(|generation| generation <= now);
    let newest = stack.layers().back().map(|layer| layer.generation);
    let next = newest.map_or(0, |it| it.saturating_add(stride).saturating_sub(start));
    let Some(left) = elapsed.checked_sub(next) else { return Ok(()) };
    // Layers that would be pushed out before this frame are not made.
    let last = left / stride;
    for layer in last.saturating_sub(stack.depth() as u128 - 1)..=last {
        stack.push(run.go_to(next + layer * stride, cx).await?);
    }
    Ok(())
}
