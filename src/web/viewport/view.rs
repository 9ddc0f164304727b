//! The handle through which a page moves its viewport's camera and asks for a repaint.

use std::cell::{Cell as Shared, RefCell};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::HtmlCanvasElement;
use yew::NodeRef;

use super::gestures::Gesture;
use super::{Camera, Frame, Intent, Point, Scene, Tiling};
use crate::web::browser;
use crate::{Cell, Rect};

/// Cells smaller than this are too small to aim at with a mouse, and a tap zooms in instead.
const AIMABLE: f64 = 4.0;
const FINGERTIP: f64 = 40.0;
/// The zoom at which stones are comfortable to see and to play.
const COMFORTABLE: f64 = 36.0;

/// All there is to store about a view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    camera: Camera,
    /// The corners and the closest zoom of what was last fitted. It stays fitted until someone moves the camera.
    fitted: Option<([u64; 4], f64)>,
}

#[derive(Clone)]
pub struct View(Rc<Inner>);

struct Inner {
    outlook: Shared<Outlook>,
    canvas: NodeRef,
    scene: RefCell<Option<Rc<dyn Scene>>>,
    paint_requested: Shared<bool>,
}

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl View {
    pub fn new(tiling: Tiling) -> Self {
        let mut camera = Camera::new(1);
        camera.tiling = tiling;
        let outlook = Shared::new(Outlook {
            camera,
            fitted: None,
        });
        Self(Rc::new(Inner {
            outlook,
            canvas: NodeRef::default(),
            scene: RefCell::default(),
            paint_requested: Shared::new(false),
        }))
    }

    pub fn set_scene(&self, scene: Rc<dyn Scene>) {
        self.0.scene.replace(Some(scene));
    }

    pub(super) fn scene(&self) -> Option<Rc<dyn Scene>> {
        self.0.scene.borrow().clone()
    }

    pub(super) fn node(&self) -> NodeRef {
        self.0.canvas.clone()
    }

    pub fn canvas(&self) -> Option<HtmlCanvasElement> {
        self.0.canvas.cast()
    }

    pub fn camera(&self) -> Camera {
        self.outlook().camera
    }

    pub fn outlook(&self) -> Outlook {
        self.0.outlook.get()
    }

    /// Returns whether the outlook was of use: sound, and of a board of this size.
    pub fn restore(&self, mut outlook: Outlook) -> bool {
        let Camera {
            side, size, tiling, ..
        } = self.camera();
        outlook.camera.tiling = tiling;
        let usable = outlook.camera.is_sound() && outlook.camera.side == side;
        if usable {
            self.0.outlook.set(outlook);
            self.resize(size);
        }
        usable
    }

    fn resize(&self, size: Point) {
        let Outlook { mut camera, fitted } = self.outlook();
        camera.size = size;
        if let Some(([left, bottom, right, top], max_zoom)) = fitted {
            camera.fit(
                Rect::spanning(Cell::new(left, bottom), Cell::new(right, top)),
                max_zoom,
            );
        }
        self.0.outlook.set(Outlook { camera, fitted });
    }

    fn steer(&self, change: impl FnOnce(&mut Camera)) {
        let mut camera = self.camera();
        change(&mut camera);
        self.0.outlook.set(Outlook {
            camera,
            fitted: None,
        });
        self.repaint();
    }

    /// Makes the board another size, and returns whether it was not that size already.
    pub fn set_side(&self, side: u64) -> bool {
        let changed = self.camera().side != side;
        if changed {
            self.steer(|camera| *camera = camera.resized(side));
        }
        changed
    }

    pub fn fit(&self, area: Rect) {
        let whole_board = area.min() == Cell::default()
            && area.max().x.min(area.max().y) == self.camera().side - 1;
        let (min, max, max_zoom) = (
            area.min(),
            area.max(),
            if whole_board {
                4.0 * COMFORTABLE
            } else {
                COMFORTABLE
            },
        );
        self.0.outlook.set(Outlook {
            fitted: Some(([min.x, min.y, max.x, max.y], max_zoom)),
            ..self.outlook()
        });
        self.resize(self.camera().size);
        self.repaint();
    }

    /// Brings a cell into view, close enough to be seen, and moves nothing if it already is.
    pub fn reveal(&self, cell: Cell) {
        if self.is_finer_than(2.0 * AIMABLE) {
            self.fit(cell.into());
        } else if !self.camera().shows(cell.into()) {
            self.steer(|camera| camera.centre_on(cell.into()));
        }
    }

    /// Puts a cell in the middle, close enough to be seen.
    pub fn go_to(&self, cell: Cell) {
        self.steer(|camera| camera.centre_on(cell.into()));
        self.reveal(cell);
    }

    /// Zooms at `point`, or at the middle. It reads the scene, so the page's state must not be borrowed.
    pub fn zoom(&self, point: Option<Point>, factor: f64) {
        let camera = self.camera();
        let point = point.unwrap_or(camera.middle());
        // The whole of a u64 is sixty doublings away, so the empty scales pass faster.
        let factor = if camera.zoom * factor.max(1.0).powi(4) < 0.01 {
            factor.powi(4)
        } else {
            factor
        };
        let magnet = self
            .scene()
            .filter(|_| factor > 1.0 && camera.zoom < AIMABLE)
            .and_then(|scene| scene.magnet(&camera, point));
        self.steer(|camera| match magnet {
            Some(cell) => camera.zoom_on(cell, factor),
            None => camera.zoom_at(point, factor),
        });
        self.scene().inspect(|scene| scene.camera_moved());
    }

    pub(super) fn pan(&self, by: Point) {
        self.steer(|camera| camera.pan(by));
        self.scene().inspect(|scene| scene.camera_moved());
    }

    pub(super) fn perform(&self, gesture: Gesture, by_finger: bool) {
        let (Some(scene), camera) = (self.scene(), self.camera()) else {
            return;
        };
        match gesture {
            Gesture::Hover(at) => scene.hear(Intent::Hover(camera.cell_at(at))),
            Gesture::Pan(by) => self.pan(by),
            Gesture::Lift => scene.hear(Intent::Lift),
            Gesture::Pinch { pan, at, factor } => {
                self.pan(pan);
                self.zoom(Some(at), factor);
            }
            Gesture::Tap(at) if self.is_finer_than(AIMABLE) => {
                self.fit(
                    scene
                        .magnet(&camera, at)
                        .unwrap_or(camera.nearest_cell(at))
                        .into(),
                );
                scene.camera_moved();
            }
            Gesture::Tap(at) => scene.hear(Intent::Tap {
                cell: camera.cell_at(at),
                unsure: by_finger && self.is_finer_than(FINGERTIP),
            }),
            Gesture::Stroke { from, to, first } => scene.hear(Intent::Stroke {
                cells: camera.cells_along(from, to),
                first,
            }),
        }
    }

    /// Whether cells that have to be aimed at are smaller than some pixels.
    fn is_finer_than(&self, pixels: f64) -> bool {
        self.camera().zoom < pixels && self.camera().tiling != Tiling::Points
    }

    pub(super) fn takes_strokes(&self, from: Point) -> bool {
        !self.is_finer_than(AIMABLE)
            && self
                .scene()
                .is_some_and(|scene| scene.takes_strokes(self.camera().cell_at(from)))
    }

    /// Paints once in the next frame, however often it is asked.
    pub fn repaint(&self) {
        if !self.0.paint_requested.replace(true) {
            let view = self.clone();
            let paint = Closure::once_into_js(move || {
                view.0.paint_requested.set(false);
                view.paint_now();
            });
            let _ = browser::window().request_animation_frame(paint.unchecked_ref());
        }
    }

    pub(super) fn paint_now(&self) -> Option<()> {
        let canvas = self.canvas()?;
        let bounds = canvas.get_bounding_client_rect();
        self.resize(Point {
            x: bounds.width(),
            y: bounds.height(),
        });
        self.scene()?.paint(&Frame::begin(&canvas, self.camera())?);
        Some(())
    }
}
