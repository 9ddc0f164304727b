//! The game's sounds, made with Web Audio.

use crate::app::Cue;
use std::cell::{Cell, OnceCell, RefCell};

use gloo_timers::callback::Timeout;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, OscillatorType};

use crate::web::browser;

/// In `localStorage`, so that it holds for every page and tab.
const MUTED_KEY: &str = "filotto-muted";
/// A running context keeps a core awake, so it is suspended this long after a sound.
const REST_AFTER_MS: u32 = 1500;
const LOUDNESS: f32 = 0.2;
const NEAR_SILENCE: f32 = 0.001;

/// Its pitch in hertz, and its start and its length in seconds.
type Note = (f32, f64, f64);

fn notes_of(cue: Cue) -> &'static [Note] {
    match cue {
        Cue::Stone => &[(330.0, 0.0, 0.09), (1250.0, 0.0, 0.03)],
        Cue::Call => &[(659.0, 0.12, 0.2), (880.0, 0.24, 0.35)],
        Cue::Tick => &[(1570.0, 0.0, 0.06)],
        Cue::Win => &[
            (523.0, 0.15, 0.25),
            (659.0, 0.27, 0.25),
            (784.0, 0.39, 0.25),
            (1047.0, 0.51, 0.6),
        ],
        Cue::End => &[(392.0, 0.15, 0.3), (294.0, 0.35, 0.6)],
    }
}

#[derive(Default)]
pub struct Speaker {
    context: OnceCell<Option<AudioContext>>,
    /// Dropping it cancels it.
    rest: RefCell<Option<Timeout>>,
    /// It is what holds where the browser denies its storage.
    was_muted_here: Cell<bool>,
}

impl Speaker {
    pub fn is_started(&self) -> bool {
        self.context.get().is_some()
    }

    pub fn is_muted(&self) -> bool {
        browser::recall(MUTED_KEY).map_or(self.was_muted_here.get(), |stored| stored == "yes")
    }

    pub fn set_muted(&self, is_muted: bool) {
        self.was_muted_here.set(is_muted);
        browser::remember(MUTED_KEY, if is_muted { "yes" } else { "no" });
    }

    /// Until someone has touched the page, a browser would hold a sound back and play it late.
    pub fn play(&self, cue: Cue) {
        let activation = browser::window().navigator().user_activation();
        // Firefox before 120 does not say.
        let is_untouched = !activation.is_undefined() && !activation.has_been_active();
        if self.is_muted() || is_untouched {
            return;
        }
        let Some(context) = self
            .context
            .get_or_init(|| AudioContext::new().ok())
            .clone()
        else {
            return;
        };
        let _ = context.resume();
        for &note in notes_of(cue) {
            let _ = strike(&context, note);
        }
        let rest = Timeout::new(REST_AFTER_MS, move || drop(context.suspend()));
        self.rest.replace(Some(rest));
    }
}

fn strike(context: &AudioContext, (pitch, delay, length): Note) -> Result<(), JsValue> {
    let start = context.current_time() + delay;
    let tone = context.create_oscillator()?;
    tone.set_type(OscillatorType::Triangle);
    tone.frequency().set_value(pitch);
    let volume = context.create_gain()?;
    volume.gain().set_value_at_time(LOUDNESS, start)?;
    volume
        .gain()
        .exponential_ramp_to_value_at_time(NEAR_SILENCE, start + length)?;
    tone.connect_with_audio_node(&volume)?;
    volume.connect_with_audio_node(&context.destination())?;
    tone.start_with_when(start)?;
    tone.stop_with_when(start + length)
}
