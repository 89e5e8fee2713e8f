//! The letters that languages give to the pieces.

use whiteout_core::PieceKind;

/// Stands for the Russian king's two letters, `Кр`.
pub(super) const KR: char = 'Ҝ';

/// Of two languages in which a game is legal, the one that comes first here is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Usage {
    Standard,
    Common,
    Rare,
}

#[derive(Debug)]
pub(crate) struct Language {
    pub name: &'static str,
    pub usage: Usage,
    /// The letters for the king, queen, rook, bishop, knight and pawn.
    letters: [&'static str; 6],
}

const fn language(name: &'static str, usage: Usage, letters: [&'static str; 6]) -> Language {
    Language { name, usage, letters }
}

pub(crate) const ENGLISH: Language = language("English", Usage::Standard, ["K", "Q", "R", "B", "N", ""]);
/// For a move on its own. No letter means different pieces in English and German.
pub(super) const TYPED: Language = language("English", Usage::Standard, ["K", "QD", "RT", "BL", "NS", "P"]);

/// All but English. Italian has the letters of Spanish; the Scandinavian languages and Croatian have
/// those of German.
pub(crate) static OTHER_LANGUAGES: [Language; 23] = [
    language("German", Usage::Common, ["K", "D", "T", "L", "S", ""]),
    language("Spanish", Usage::Common, ["R", "D", "T", "A", "C", ""]),
    language("French", Usage::Common, ["R", "D", "T", "F", "C", ""]),
    language("Portuguese", Usage::Common, ["R", "D", "T", "B", "C", ""]),
    language("Dutch", Usage::Common, ["K", "D", "T", "L", "P", ""]),
    language("Polish", Usage::Common, ["K", "H", "W", "G", "S", ""]),
    language("Czech", Usage::Common, ["K", "D", "V", "S", "J", ""]),
    language("Hungarian", Usage::Common, ["K", "V", "B", "F", "H", ""]),
    language("Romanian", Usage::Common, ["R", "D", "T", "N", "C", ""]),
    language("Russian", Usage::Common, ["Ҝ", "Ф", "ЛТ", "С", "К", ""]),
    language("Greek", Usage::Common, ["Ρ", "Β", "Π", "Α", "Ι", ""]),
    // Typists save a change of keyboard where a Latin letter looks the same.
    language("Russian", Usage::Rare, ["Ҝ", "Ф", "ЛТT", "СC", "КK", ""]),
    language("Bulgarian", Usage::Rare, ["Ц", "Д", "ТT", "O", "КK", ""]),
    language("Serbian", Usage::Rare, ["КK", "Д", "ТT", "Л", "СC", ""]),
    language("Finnish", Usage::Rare, ["K", "D", "T", "L", "R", ""]),
    language("Turkish", Usage::Rare, ["ŞS", "V", "K", "F", "A", ""]),
    language("Icelandic", Usage::Rare, ["K", "D", "H", "B", "R", ""]),
    language("Estonian", Usage::Rare, ["K", "L", "V", "O", "R", ""]),
    language("Latvian", Usage::Rare, ["K", "D", "T", "L", "Z", ""]),
    language("Lithuanian", Usage::Rare, ["K", "V", "B", "R", "Ž", ""]),
    language("Indonesian", Usage::Rare, ["R", "M", "B", "G", "K", ""]),
    language("English with P for pawns", Usage::Rare, ["K", "Q", "R", "B", "N", "P"]),
    language("English mixed with German", Usage::Rare, ["K", "QD", "RT", "BL", "NS", ""]),
];

impl Language {
    /// The piece that a letter of either case stands for. Figurines belong to every language.
    pub(super) fn piece(&self, letter: char) -> Option<PieceKind> {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
        let index = match letter {
            '♔'..='♟' => (letter as usize - '♔' as usize) % 6,
            _ => {
                let capital = letter.to_uppercase().next()?;
                self.letters.iter().position(|letters| letters.chars().any(|known| known == capital))?
            }
        };
        Some([King, Queen, Rook, Bishop, Knight, Pawn][index])
    }
}
