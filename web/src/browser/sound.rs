//! Short synthesised sounds.

use std::cell::OnceCell;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, OscillatorType};

/// When a note starts and how long it lasts, in seconds, and its first and last pitch.
pub type Note = (f64, f64, [f32; 2]);

pub const MOVE: &[Note] = &[(0.0, 0.07, [320.0, 130.0])];
pub const CAPTURE: &[Note] = &[(0.0, 0.05, [620.0, 210.0]), (0.045, 0.09, [280.0, 110.0])];
pub const CHECK: &[Note] = &[(0.0, 0.07, [320.0, 130.0]), (0.04, 0.18, [740.0, 740.0])];
pub const LOW_TIME: &[Note] =
    &[(0.0, 0.1, [988.0, 988.0]), (0.16, 0.1, [988.0, 988.0]), (0.32, 0.1, [988.0, 988.0])];
pub const SUCCESS: &[Note] = &[(0.1, 0.16, [523.0, 523.0]), (0.22, 0.3, [784.0, 784.0])];
pub const FAILURE: &[Note] = &[(0.1, 0.16, [330.0, 330.0]), (0.24, 0.3, [247.0, 247.0])];

thread_local! {
    static CONTEXT: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
}

/// Safari lets sound start only inside a tap, and starting is slow. So call this in a tap before the first sound.
pub fn wake() -> Option<AudioContext> {
    let context = CONTEXT.with(|cell| cell.get_or_init(|| AudioContext::new().ok()).clone())?;
    drop(context.resume());
    Some(context)
}

/// Stays silent where the browser allows no sound.
pub fn play(notes: &[Note]) {
    if let Some(context) = wake() {
        drop(notes.iter().try_for_each(|&note| schedule(&context, note)));
    }
}

fn schedule(context: &AudioContext, (delay, length, [first, last]): Note) -> Result<(), JsValue> {
    let (oscillator, volume, start) =
        (context.create_oscillator()?, context.create_gain()?, context.current_time() + delay);
    oscillator.set_type(OscillatorType::Triangle);
    oscillator
        .frequency()
        .set_value_at_time(first, start)?
        .exponential_ramp_to_value_at_time(last, start + length)?;
    volume.gain().set_value_at_time(0.3, start)?.exponential_ramp_to_value_at_time(0.001, start + length)?;
    oscillator.connect_with_audio_node(&volume)?.connect_with_audio_node(&context.destination())?;
    oscillator.start_with_when(start)?;
    oscillator.stop_with_when(start + length)
}
