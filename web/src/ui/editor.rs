//! The screen that sets up a position.

use super::board::{BoardView, Gesture, PieceImage};
use super::controls::Choices;
use super::icon::{Icon, icons};
use super::{context, task};
use crate::browser::{files, fresh_random};
use crate::model::board::{Destinations, Point};
use crate::model::editor::{Setup, WINGS};
use crate::model::route::Route;
use gloo_timers::future::TimeoutFuture;
use leptos::{ev, prelude::*, task::spawn_local};
use web_sys::{Element, PointerEvent};
use whiteout_core::{Color, Piece, PieceKind, Position, Square, Wing};
use whiteout_game::tree::Game;
use whiteout_library::StudyId;

/// Browsers refuse a stream of changes to the address.
const ADDRESS_MS: u32 = 150;

/// What a tap on a square does.
#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Move,
    Put(Piece),
    Erase,
}

#[derive(Clone, Copy)]
struct Editor {
    setup: RwSignal<Setup>,
    tool: RwSignal<Tool>,
    bottom: RwSignal<Color>,
    /// A piece on its way from the tray, and where the pointer is.
    carried: RwSignal<Option<(Piece, i32, i32)>>,
    /// Why the text in the FEN's field is none.
    misread: RwSignal<Option<String>>,
}

impl Editor {
    fn read(self, text: &str) {
        let result = Setup::read(text).map(|setup| self.setup.set(setup));
        self.misread.set(result.err().map(|error| format!("This is not a FEN: {error}.")));
    }
}

#[component]
pub fn EditorScreen(fen: Option<String>) -> impl IntoView {
    let editor = Editor {
        setup: RwSignal::new(Setup::from(&Position::default())),
        tool: RwSignal::new(Tool::Move),
        bottom: RwSignal::new(Color::White),
        carried: RwSignal::new(None),
        misread: RwSignal::new(None),
    };
    let Editor { setup, tool, bottom, carried, .. } = editor;
    fen.inspect(|fen| editor.read(fen));
    Effect::watch(move || setup.track(), move |_, _, _| editor.misread.set(None), false);
    task::follow(move || {
        let fragment = Route::Editor { fen: Some(setup.read().fen()) }.fragment();
        async move {
            TimeoutFuture::new(ADDRESS_MS).await;
            // The player may just have left.
            if window().location().hash().is_ok_and(|hash| hash.starts_with("#/editor")) {
                _ = window()
                    .history()
                    .map(|history| history.replace_state_with_url(&Default::default(), "", Some(&fragment)));
            }
        }
    });

    let pieces = Memo::new(move |_| setup.read().pieces());
    let destinations = Signal::derive(move || {
        let movable = pieces.get().into_iter().filter(|_| tool.get() == Tool::Move);
        Destinations {
            targets: movable.map(|(square, _)| (square, !square.bit())).collect(),
            are_premoves: true,
        }
    });
    let off_board = StoredValue::new(None::<Square>);
    let on_gesture = Callback::new(move |gesture| match (gesture, tool.get_untracked()) {
        (Gesture::Press(square), Tool::Put(piece)) => setup.write().toggle(square, Some(piece)),
        (Gesture::Press(square) | Gesture::Slide { square: Some(square), .. }, Tool::Erase) => {
            setup.write().put(square, None)
        }
        (Gesture::Drop { from, to }, _) => setup.update(|setup| {
            setup.squares[to.index()] = setup.squares[from.index()].take();
        }),
        (Gesture::Slide { held, square }, _) => off_board.set_value(held.filter(|_| square.is_none())),
        (Gesture::Lift, _) => {
            off_board.write_value().take().into_iter().for_each(|square| setup.write().put(square, None))
        }
        _ => off_board.set_value(None),
    });
    let in_hand = move || {
        let (piece, x, y) = carried.get()?;
        Some(
            view! { <div class="in-hand" style=format!("left: {x}px; top: {y}px")><PieceImage piece /></div> },
        )
    };
    view! {
        <main class="game editor">
            <section class="table" aria-label="Position">
                <div class="tray top-player">{move || tray(editor, !bottom.get(), Tool::Erase)}</div>
                <BoardView pieces bottom destinations on_gesture fen=Signal::derive(move || Some(setup.read().fen())) />
                <div class="tray bottom-player">{move || tray(editor, bottom.get(), Tool::Move)}</div>
            </section>
            <aside class="panel" aria-label="Rules and next steps">
                <h1 class="hidden">"Set up a position"</h1>
                <Rules editor />
                <NextSteps editor />
            </aside>
            {in_hand}
        </main>
    }
}

/// The pieces of one colour, and one of the other tools.
fn tray(editor: Editor, color: Color, other: Tool) -> impl IntoView {
    let Editor { setup, tool, bottom, carried, .. } = editor;
    let is_chosen = move |wanted: Tool| move || (tool.get() == wanted).to_string();
    let square_at = move |event: &PointerEvent| {
        let area = document().query_selector(".board").ok()??.get_bounding_client_rect();
        let (x, y) = (f64::from(event.client_x()) - area.left(), f64::from(event.client_y()) - area.top());
        Point { x: 8.0 * x / area.width(), y: 8.0 * y / area.height() }.square(bottom.get())
    };
    let button = move |kind: PieceKind| {
        let (piece, was_dropped) = (Piece::new(color, kind), StoredValue::new(false));
        let follow =
            move |event: &PointerEvent| carried.set(Some((piece, event.client_x(), event.client_y())));
        let take = move |event: PointerEvent| {
            _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
            was_dropped.set_value(false);
            follow(&event);
        };
        let put = move |event: PointerEvent| {
            if let Some(square) = carried.write().take().and_then(|_| square_at(&event)) {
                setup.write().put(square, Some(piece));
                was_dropped.set_value(true);
            }
        };
        let choose = move |event: ev::MouseEvent| {
            if !was_dropped.get_value() || event.detail() == 0 {
                tool.set(if tool.get() == Tool::Put(piece) && event.detail() < 2 {
                    Tool::Move
                } else {
                    Tool::Put(piece)
                });
            }
        };
        view! {
            <button
                aria-label=format!("{color} {}", kind.name())
                aria-pressed=is_chosen(Tool::Put(piece))
                on:pointerdown=take
                on:pointermove=move |event| if carried.read().is_some() { follow(&event) }
                on:pointerup=put
                on:pointercancel=move |_| carried.set(None)
                on:click=choose
            >
                <PieceImage piece />
            </button>
        }
    };
    let (name, icon) = if other == Tool::Erase {
        ("Remove pieces", icons::LuEraser)
    } else {
        ("Move pieces", icons::LuHand)
    };
    view! {
        {PieceKind::ALL.into_iter().rev().map(button).collect_view()}
        <button class="tool" aria-label=name title=name aria-pressed=is_chosen(other) on:click=move |_| tool.set(other)><Icon icon /></button>
    }
}

#[component]
fn Rules(editor: Editor) -> impl IntoView {
    let Editor { setup, bottom, .. } = editor;
    let castling = move |color: Color| {
        WINGS.map(|wing| {
            let right = move || setup.read().castling(color, wing);
            view! {
                <label class="switch">
                    <input type="checkbox" disabled=move || right().is_none() prop:checked=move || right() == Some(true) on:change=move |event| setup.write().set_castling(color, wing, event_target_checked(&event)) />
                    {format!("{color} {}", if wing == Wing::King { "O-O" } else { "O-O-O" })}
                </label>
            }
        })
    };
    let en_passant = move || {
        let switch = |square: Square| {
            let change =
                move |event| setup.write().en_passant = event_target_checked(&event).then_some(square);
            view! { <label class="switch"><input type="checkbox" prop:checked=setup.read().en_passant == Some(square) on:change=change />{format!("En passant on {square}")}</label> }
        };
        setup.read().en_passant_squares().into_iter().map(switch).collect_view()
    };
    let start = move |_| match setup.get().chess960 {
        true => {
            setup.set(Setup::from(&Position::chess960(fresh_random().below(960))));
            setup.write().chess960 = true;
        }
        false => setup.set(Setup::from(&Position::default())),
    };
    let copy = move |_| {
        let (fen, notices) = (setup.read().fen(), context::notices());
        spawn_local(async move {
            notices.info(if files::copy(&fen).await {
                "FEN copied."
            } else {
                "The browser did not allow it. Copy the FEN from its field."
            });
        });
    };
    view! {
        <div class="rules-pane">
            <Choices legend="To move" names=&["White to move", "Black to move"] chosen=Signal::derive(move || setup.read().side.index()) choose=Callback::new(move |index: usize| setup.write().side = Color::ALL[index]) />
            <div class="actions">
                <button on:click=start>{move || if setup.read().chess960 { "Shuffle" } else { "Start" }}</button>
                <button on:click=move |_| setup.write().squares = [None; 64]>"Clear"</button>
                <button on:click=move |_| bottom.set(!bottom.get())>"Flip"</button>
            </div>
            <div class="switches">
                {Color::ALL.map(castling)}
                <label class="switch"><input type="checkbox" prop:checked=move || setup.read().chess960 on:change=move |event| setup.write().chess960 = event_target_checked(&event) />"Chess960"</label>
                {en_passant}
            </div>
            <div class="line-form">
                <label class="field">"FEN"<input type="text" autocapitalize="off" spellcheck="false" prop:value=move || setup.read().fen() on:change=move |event| editor.read(&event_target_value(&event)) on:paste=move |event| pasted(editor, &event) /></label>
                <button on:click=copy>"Copy"</button>
            </div>
            <p class="quiet">"Drag a piece onto the board or off it, or choose one and tap squares."</p>
        </div>
    }
}

/// A whole FEN replaces the one in the field, wherever the cursor is.
fn pasted(editor: Editor, event: &ev::ClipboardEvent) {
    let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
    if text.contains('/') {
        event.prevent_default();
        editor.read(&text);
    }
}

#[component]
fn NextSteps(editor: Editor) -> impl IntoView {
    let position = Memo::new(move |_| editor.setup.read().position());
    let problem = move || {
        let illegal = position.get().err().map(|problem| format!("{problem}."));
        editor.misread.get().or(illegal).map(|text| text[..1].to_uppercase() + &text[1..])
    };
    let saved = RwSignal::new(None::<Position>);
    let save = move |_| {
        let Ok(position) = position.get() else { return };
        saved.set(Some(position));
        context::library().run(async move |library, profile| {
            let stored = library
                .edit_analysis(&profile, &StudyId::new(&mut fresh_random()), &Game::new(position), |_| ())
                .await;
            if stored.is_err() {
                saved.try_set(None);
            }
            stored.map(|()| context::notices().info("The position is saved, under Study."))
        });
    };
    let is_saved = move || saved.get().is_some_and(|saved| position.get() == Ok(saved));
    let step = move |label: &'static str, route: fn(Position, Color) -> Route| {
        let go = move |_| {
            position.get().into_iter().for_each(|position| {
                _ = window().location().set_hash(&route(position, editor.bottom.get()).fragment())
            })
        };
        view! { <button class:primary=label == "Analyse" on:click=go>{label}</button> }
    };
    view! {
        <p class="notice" role="status">{problem}</p>
        <fieldset class="actions" disabled=move || position.read().is_err()>
            <button disabled=is_saved on:click=save>{move || if is_saved() { "Saved" } else { "Save" }}</button>
            {step("Find games", |position, _| Route::Library { position: Some(Box::new(position)) })}
            {step("Play", |position, _| Route::play_from(&position))}
            {step("Analyse", |position, bottom| Route::analyse(&position, &[], bottom))}
        </fieldset>
    }
}
