//! PGN as it is found: forfeits, other languages and encodings, electronic boards, and large files.

use whiteout_game::pgn::{self, Entry, Fault, InputError, Reader, Stream};
use whiteout_game::tree::Game;

fn only_entry(text: &str) -> Entry {
    let mut entries: Vec<Entry> = Reader::new(text).collect();
    assert_eq!(entries.len(), 1, "{text}: {entries:?}");
    entries.remove(0)
}

fn game(text: &str) -> Game {
    only_entry(text).game.unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The exported movetext on one line.
fn movetext(game: &Game) -> String {
    pgn::write(game).split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

/// The game as it is exported, then its warnings; or its error.
fn read(text: &str) -> String {
    let entry = only_entry(text);
    let first = entry.game.map_or_else(|error| error.to_string(), |game| movetext(&game));
    entry.warnings.iter().fold(first, |all, warning| format!("{all} | {warning}"))
}

/// Checks what each text reads as. A wanted text that ends in `…` gives only the beginning.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let fits = |found: &str, wanted: &str| {
        wanted.strip_suffix('…').map_or(found == wanted, |start| found.starts_with(start))
    };
    let wrong = cases.iter().map(|&(text, wanted)| (text, wanted, read(text)));
    let wrong: Vec<_> = wrong.filter(|(_, wanted, found)| !fits(found, wanted)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const ITALIAN: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";

#[test]
fn a_forfeit_or_penalty_is_no_move_no_win_and_no_draw() {
    for result in [
        "0-0", "0–0", "0:0", "0 - 0", "0-1/2", "1/2-0", "½-0", "0-½", "0.5-0", "1-1", "1-1/2", "+/-", "-/+",
        "+--", "--+", "+:-", "-:+", "-:-", "1-0 ff", "1F-0F", "0F-0F",
    ] {
        for moves in [ITALIAN, ""] {
            for marker in [result, "*", ""] {
                let text = format!("[Result \"{result}\"]\n\n{moves} {marker}\n");
                assert_eq!(read(&text), format!("{moves} *").trim(), "{text}");
                let written = pgn::write(&game(&text));
                assert!(written.contains(&format!("[Result \"{result}\"]")), "{written}");
                assert_eq!(pgn::write(&game(&written)), written);
            }
        }
    }
}

#[test]
fn castling_with_zeros_is_told_from_a_double_forfeit() {
    let castled = format!("{ITALIAN} 4. O-O *");
    check(&[
        (&format!("{ITALIAN} 0-0"), &format!("{ITALIAN} *")),
        (&format!("{ITALIAN} 0-1/2"), &format!("{ITALIAN} *")),
        (&format!("{ITALIAN} 4. 0-0"), &castled),
        (&format!("{ITALIAN} 4. 0-0 *"), &castled),
        ("e4 e5 Nf3 Nc6 Bc4 Bc5 0-0", &castled),
        (&format!("[Result \"0-0\"] {ITALIAN} 4. 0-0 0-0"), &castled),
        (
            &format!("[Result \"0-0\"] {ITALIAN} 4. O-O 0-0 {{both were late}}"),
            &format!("{ITALIAN} 4. O-O {{ both…"),
        ),
        (
            &format!("[Result \"0-0\"] {ITALIAN} 4. O-O Nf6 5. d3 0-0"),
            &format!("{ITALIAN} 4. O-O Nf6 5. d3 *"),
        ),
        (
            &format!("[Result \"0-0\"] {ITALIAN} 4. O-O Nf6 5. d3 O-O"),
            &format!("{ITALIAN} 4. O-O Nf6 5. d3 O-O *"),
        ),
        (
            &format!("[Result \"1-0\"] {ITALIAN} 4. 0-0 Nf6 5. d3 0-0"),
            &format!("{ITALIAN} 4. O-O Nf6 5. d3 O-O 1-0"),
        ),
    ]);
}

#[test]
fn a_result_that_the_moves_contradict_gives_a_warning() {
    check(&[
        (
            "[Result \"1-0\"] 1. e4 e5 0-1",
            "1. e4 e5 0-1 | the Result tag says 1-0, but the moves end with 0-1…",
        ),
        ("[Result \"1-0\"] 1. e4 e5 *", "1. e4 e5 1-0 | the Result tag says 1-0, but the moves end with *…"),
        ("[Result \"0-0\"] 1. e4 e5 1-0", "1. e4 e5 * | the Result tag says 0-0…"),
        ("[Result \"0-1\"] 1. f3 e5 2. g4 Qh4# 1-0", "1. f3 e5 2. g4 Qh4# 0-1 | the Result tag says 0-1…"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "1. f3 e5 2. g4 Qh4# 1-0 | the result is given as 1-0, but the last…"),
        (
            "[Result \"1-0\"] 1. e4 e5 Black wins on time",
            "1. e4 e5 { Black wins on time } 1-0 | the result is given as 1-0…",
        ),
        ("[Result \"1-0\"] 1. e4 e5", "1. e4 e5 1-0"),
        ("[Result \"\x011-0\"] 1. e4 e5", "1. e4 e5 1-0"),
    ]);
}

#[test]
fn piece_letters_are_read_in_the_language_that_makes_the_game_legal() {
    let english = "1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 Bd7 5. bxa8=Q Qc7 6. Nf3 e6 7. Bc4 Bc5 8. O-O Ke7 9. Re1 Rd8 10. Kh1 *";
    for letters in [
        "K D T L S",
        "R D T A C",
        "R D T F C",
        "R D T B C",
        "K D T L P",
        "K H W G S",
        "K D V S J",
        "K V B F H",
        "R D T N C",
        "K D T L R",
        "Ş V K F A",
        "Кр Ф Л С К",
        "Kp Ф Л C K",
        "Ц Д Т О К",
        "Ρ Β Π Α Ι",
    ] {
        let letters: Vec<&str> = letters.split(' ').collect();
        let translate =
            |letter: char| "KQRBN".find(letter).map_or(letter.to_string(), |at| letters[at].into());
        check(&[(&english.chars().map(translate).collect::<String>(), english)]);
    }
    check(&[
        ("1. е2—е4 е7—е5 2. Кg1—f3 Кb8—с6 3. Кf3:е5 Кс6:е5", "1. e4 e5 2. Nf3 Nc6 3. Nxe5 Nxe5 *"),
        ("1. e4 e5 2. Re2 Re7 *", "1. e4 e5 2. Ke2 Ke7 * | the moves are not legal in English…"),
        ("1. e4 e5 2. Nf3 Nc6 3. Re2 *", "line 1: 3. Re2 is not legal here"),
        ("1. e4 e5 2. Êf3 Êc6 *", "line 1: 2. Êf3 is not a move. If its first letter looks wrong, save…"),
        ("1. e4 e5 2. Cf3 Sc6 *", "line 1: 2... Sc6 is not a move"),
    ]);
}

#[test]
fn letters_that_give_two_games_are_reported() {
    check(&[
        // S is a German knight and a Czech bishop.
        (
            "1. e4 e5 2. Se2 d6 *",
            "line 1: the language of the piece letters is ambiguous: Se2 is one move in…",
        ),
        (
            "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"] 1. Rd1 *",
            "1. Rd1 * | the piece letters are read as English; in Spanish they give a different game",
        ),
    ]);
}

#[test]
fn king_moves_that_an_electronic_board_adds_are_left_out() {
    let kept = format!("{ITALIAN} 1-0 | the game is kept up to the illegal move 4. K…");
    check(&[
        (&format!("{ITALIAN} 4. Ke4 1-0"), &kept),
        (&format!("{ITALIAN} 4. Kxe4 {{[%clk 0:01:00]}} Kd5 {{[%clk 0:02:00]}} 1-0"), &kept),
        (&format!("{ITALIAN} 4. Kd5 Ke7 5. Ke4 1-0"), &kept),
        ("1. e4 e5 2. Cf3 Cc6 3. Rd5 1-0", "1. e4 e5 2. Nf3 Nc6 1-0 | the game is kept…"),
        ("1. f3 e5 2. g4 Qh4# 3. Kf2 0-1", "1. f3 e5 2. g4 Qh4# 0-1 | the game is kept…"),
        (&format!("{ITALIAN} 4. Ke3 1-0"), &kept),
        (&format!("{ITALIAN} 4. Ke3 *"), "line 1: 4. Ke3 is not legal here"),
        (&format!("{ITALIAN} 4. Ke3 Kf8 5. Ke2 1-0"), "line 1: 4. Ke3 is not legal here"),
        (&format!("{ITALIAN} 4. Ke4 Nf6 1-0"), "line 1: 4. Ke4 is not legal here"),
        (&format!("{ITALIAN} 4. Qd5 1-0"), "line 1: 4. Qd5 is not legal here"),
        (&format!("{ITALIAN} 4. d3 (4. Ke4) 1-0"), "line 1: 4. Ke4, in a variation, is not legal here"),
    ]);
}

#[test]
fn comments_may_hold_braces() {
    check(&[
        ("1. e4 {a {b {c}} d} e5 {e} *", "1. e4 { a (b (c)) d } 1... e5 { e } *"),
        (r"1. e4 {a \} b \{ c} e5 {d} *", "1. e4 { a ) b ( c } 1... e5 { d } *"),
        (r"1. e4 {saved in C:\} e5 {d} *", r"1. e4 { saved in C:\ } 1... e5 { d } *"),
        ("1. e4 {sad :-{ } e5 {d} 2. Nf3 *", "1. e4 { sad :-( } 1... e5 { d } 2. Nf3 *"),
        ("1. e4 {a } b} e5 *", "line 1: 1... b is not a move"),
        ("1. e4 {{a}} e5 *", "1. e4 { (a) } 1... e5 *"),
    ]);
    let swallowed = read("1. e4 e5 {oops 2. Nf3 Nc6 {fine} 3. d4 *");
    assert!(swallowed.ends_with("the move numbers jump from 1 to 3, so moves may be missing"), "{swallowed}");
}

#[test]
fn line_ends_may_be_html() {
    for br in ["<br>", "<br/>", "<BR />", "<br>\n", "</p><p>", "<br clear=\"all\">"] {
        let one = format!(
            "[White \"a\"]{br}[Black \"b\"]{br}{br}1. e4 {{one{br}two}} e5{br}2. Nf3 ; three{br}Nc6 1-0{br}"
        );
        check(&[(&one, "1. e4 { one two } 1... e5 2. Nf3 { three } 2... Nc6 1-0")]);
        let games: Vec<_> = Reader::new(&one.repeat(2)).map(|entry| entry.game.unwrap()).collect();
        assert_eq!(games, [game(&one), game(&one)]);
    }
}

#[test]
fn moves_may_be_numbered_from_zero() {
    let fen = |turn| format!("[FEN \"4k3/8/8/8/8/8/4P3/4K3 {turn} - - 0 0\"]");
    for (text, plies) in [
        (format!("{} 0. e4 Kd7 1. e5 Ke6 2. Ke2 *", fen("w")), 5),
        (format!("{} 0... Kd7 1. e4 Ke6 *", fen("b")), 3),
        (format!("{} 0. ... Kd7 (0... Ke7 1. e3) 1. e4 *", fen("b")), 2),
        (format!("{} Kd7 1. e4 Ke6 *", fen("b")), 3),
        ("0. e4 e5 1. Nf3 Nc6 *".into(), 4),
    ] {
        assert_eq!(game(&text).main_line().count(), plies, "{text}");
    }
}

#[test]
fn glyphs_may_be_words() {
    check(&[
        ("1. e4 e5 (RR 1... c5) (RR1... c6) 2. Nf3 *", "1. e4 e5 (1... c5 $145) (1... c6 $145) 2. Nf3 *"),
        ("1. e4 N e5 TN 2. Nf3N Nc6 *", "1. e4 $146 e5 $146 2. Nf3 $146 Nc6 *"),
        ("1. e4 initiative e5 counterplay 2. Nf3 ⊞ *", "1. e4 $36 e5 $132 2. Nf3 $241 *"),
        ("1. e4 unclear e5 with compensation 2. Nf3 zugzwang *", "1. e4 $13 e5 $44 2. Nf3 $22 *"),
        ("1. e4 good move e5 White is better 2. Nf3 dubious *", "1. e4 $1 e5 $16 2. Nf3 $6 *"),
        ("1. e4 & e5 =/& 2. Nf3 @ Nc6 _|_ *", "1. e4 $13 e5 $44 2. Nf3 $32 Nc6 $245 *"),
        ("1. e4 e5 (better is 1... c5) (>= 1... e6 +/=) *", "1. e4 e5 (1... c5 $142) (1... e6 $142 $14) *"),
    ]);
}

#[test]
fn chess_servers_list_the_time_of_each_move() {
    let listing = "ann (1500) vs. bob (1620) --- Sat Mar  4, 12:30 PST 2006\n\
        Rated blitz match, initial time: 3 minutes, increment: 0 seconds.\n\n\
        Move  ann                bob\n\
        ----  ----------------   ----------------\n  \
        1.  e4      (0:00)     e5      (0:02.500)\n  \
        2.  Nf3     (1:05)\n       \
        {bob resigns} 1-0\n";
    let wanted =
        "1. e4 { [%emt 0:00:00] } 1... e5 { [%emt 0:00:02.5] } 2. Nf3 { [%emt 0:01:05] bob resigns } 1-0";
    check(&[(listing, wanted)]);
}

#[test]
fn a_game_may_close_with_words() {
    check(&[
        ("1. e4 e5 2. Nf3 Black resigns", "1. e4 e5 2. Nf3 { Black resigns } 1-0"),
        ("1. e4 e5 2. Nf3 Nc6 3. White resigns", "1. e4 e5 2. Nf3 Nc6 { White resigns } 0-1"),
        ("1. e4 e5 2. Nf3 Nc6 3. Resigns 0-1", "1. e4 e5 2. Nf3 Nc6 { Resigns } 0-1"),
        ("1. e4 e5 2. Nf3\nBlack resigns.\n1-0", "1. e4 e5 2. Nf3 { Black resigns. } 1-0"),
        ("1. e4 e5 2. Nf3 (Black resigns) 1-0", "1. e4 e5 2. Nf3 { (Black resigns) } 1-0"),
        ("1. e4 e5 2. Nf3 and White won on time", "1. e4 e5 2. Nf3 { and White won on time } 1-0"),
        ("1. e4 e5 2. Nf3 Draw agreed", "1. e4 e5 2. Nf3 { Draw agreed } 1/2-1/2"),
        ("[Result \"1-0\"] 1. e4 Black resigns 1-0", "1. e4 { Black resigns } 1-0"),
        ("[Event \"x\"] 1. e4 Black resigns", "1. e4 { Black resigns } 1-0"),
        ("1. e4 Black resigns", "1. e4 { Black resigns } 1-0"),
    ]);
}

#[test]
fn names_survive_in_the_common_encodings() {
    use encoding_rs::{GBK, IBM866, ISO_8859_2, KOI8_R, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    let file = |white, black| format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 *\n");
    let (russian, polish) =
        (file("Таль, Михаил", "Ботвинник, Михаил"), file("Świercz, Dariusz", "Gałązka, Michał"));
    for (encoding, text) in [
        (WINDOWS_1251, &russian),
        (KOI8_R, &russian),
        (IBM866, &russian),
        (UTF_8, &russian),
        (WINDOWS_1250, &polish),
        (ISO_8859_2, &polish),
        (WINDOWS_1252, &file("Müller, Jörg", "Peña, José")),
        (GBK, &file("丁立人", "侯逸凡")),
    ] {
        assert_eq!(&pgn::decode(&encoding.encode(text).0).unwrap(), text, "{}", encoding.name());
    }
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let marked: Vec<u8> = format!("\u{feff}{polish}").encode_utf16().flat_map(bytes).collect();
        assert_eq!(pgn::decode(&marked).unwrap(), polish);
        assert_eq!(pgn::decode(&marked[2..]), Err(InputError::Binary));
    }
    assert_eq!(pgn::decode(&(0..=255).collect::<Vec<u8>>()), Err(InputError::Binary));
    assert_eq!(pgn::decode(b"PK\x03\x04"), Err(InputError::Compressed("zip")));
}

#[test]
fn an_export_has_its_tags_in_order_and_its_commands_whole() {
    let arrows: Vec<String> =
        ('a'..='h').flat_map(|file| [3, 4].map(|rank| format!("G{file}2{file}{rank}"))).collect();
    let text = format!(
        "[WhiteElo \"1\"] [Black \"b\"] [ECO \"A00\"] [Round \"-\"] [FEN \"4k3/8/8/8/8/8/8/4K3 w - - 0 1\"] [White \"w\"]
         1. Ke2 {{{} [%eval 0.00] [%cal {}] [%clk 0:01:00]}} *",
        "word ".repeat(10),
        arrows.join(",")
    );
    let written = pgn::write(&game(&text));
    let (tags, moves) = written.split_once("\n\n").unwrap();
    let names: Vec<&str> = tags.lines().map(|line| line[1..].split(' ').next().unwrap()).collect();
    assert_eq!(names.join(" "), "Event Site Date Round White Black Result ECO FEN SetUp WhiteElo");
    assert!(tags.contains("[Round \"-\"]"));
    for line in moves.lines() {
        assert!(line.len() < 80 && !line.starts_with('['), "{line}");
        assert_eq!(line.matches('[').count(), line.matches(']').count(), "{line}");
    }
    assert!(arrows.iter().all(|arrow| moves.contains(arrow)));
}

/// Stored games and share links hold this text, and a game's id is made from what is read from it.
#[test]
fn what_release_0_1_wrote_reads_unchanged() {
    let written = "[Event \"?\"]\n[Site \"https://lichess.org/abcdefgh\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
        [White \"Ö \\\"x\\\" <br>\"]\n[Black \"?\"]\n[Result \"1-0\"]\n[WhiteElo \"1500\"]\n[Variant \"Chess960\"]\n\
        [SetUp \"1\"]\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w Q - 0 1\"]\n\n\
        1. Rd1 $1 { [%clk\n0:02:59] see { game 2) \\{ <br> } ({ or } 1. O-O-O --) 1... Ke7 { { } 1-0\n\n";
    let game = game(written);
    let line: Vec<_> = game.main_line().collect();
    assert_eq!(line.iter().map(|&node| game.san(node)).collect::<Vec<_>>(), ["Rd1", "Ke7"]);
    assert_eq!((game.tag("White"), game.node_count()), (Some("Ö \"x\" <br>"), 5));
    assert_eq!(game[line[0]].comment, "see { game 2) \\{ <br>");
    assert_eq!((game[line[0]].clock_ms, game[line[1]].comment.as_str()), (Some(179_000), "{"));
}

#[test]
fn a_stream_gives_the_same_games_as_a_whole_text_and_holds_only_part_of_it() {
    // The first name that shows the encoding comes late, and the file is several times the stream's window.
    let plain = format!("[White \"a\"]\r\n\r\n1. e4 {{{}}} e5 *\r\n\r\n", "x".repeat(50_000)).repeat(250);
    let text = format!("{plain}[White \"Ботвинник, Михаил\"]\r\n1. d4 *\r\n{plain}1. e5 e4 *\r\n");
    let bytes = encoding_rs::WINDOWS_1251.encode(&text).0;
    let whole: Vec<_> = Reader::new(&pgn::tidy(&text)).map(|entry| entry.game).collect();
    assert_eq!((whole.len(), whole[501].as_ref().unwrap_err().line), (502, 2003));

    let (mut stream, mut pieces, mut streamed) = (Stream::new(), bytes.chunks(9973), Vec::new());
    while !stream.is_done() {
        match stream.next_game() {
            Some(entry) => {
                assert!(stream.text()[entry.span].ends_with('*'));
                streamed.push(entry.game);
            }
            None => match pieces.next() {
                Some(piece) => stream.push(piece).unwrap(),
                None => stream.finish().unwrap(),
            },
        }
        assert!(stream.text().len() < 2 * pgn::MAX_GAME_BYTES);
    }
    assert!(streamed == whole);
    assert_eq!(stream.bytes_read(), bytes.len() as u64);
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let fault = |text: String| only_entry(&text).game.unwrap_err().reason;
    assert_eq!(fault("[A \"b\"]\n".repeat(pgn::MAX_TAGS + 1)), Fault::TooManyTags);
    assert_eq!(fault(format!("[A \"{}\"]\n1. e4 *", "b".repeat(pgn::MAX_TAG_BYTES))), Fault::TagTooLong);
    assert_eq!(fault(format!("[A \"b\"] 1. e4 {}*", "$1 ".repeat(pgn::MAX_TOKENS))), Fault::TooManyTokens);
    // This input never ends.
    let entries: Vec<_> = pgn::games(std::io::repeat(b'7')).map(|entry| entry.unwrap().game).collect();
    assert!(matches!(&entries[..], [Err(error)] if error.reason == Fault::TooLong));
}
