//! Runs the tests of the viewport's plain structs, without building Yew and the browser's bindings for this machine.

#![allow(dead_code)]

#[path = "../src/web/viewport/camera.rs"]
mod camera;
#[path = "../src/web/viewport/gestures.rs"]
mod gestures;
#[path = "../src/web/viewport/ticks.rs"]
mod ticks;

use camera::Point;
use filotto::{Cell, Rect};
