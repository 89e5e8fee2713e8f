//! Where everything but the black king stands. The black king's 64 squares are the bits of a word.

use crate::board::{Bitboard, Color, Piece, PieceKind, Position, Square, attacks};

const PROMOTIONS: [PieceKind; 4] = [PieceKind::Queen, PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight];

/// A piece other than a king.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub piece: Piece,
    pub square: Square,
}

impl Unit {
    pub fn is_pawn(self) -> bool {
        self.piece.kind() == PieceKind::Pawn
    }

    /// What only a capture or a pawn move can change. Never 0.
    fn code(self) -> u16 {
        ((self.piece.index() + 1) * 64 + if self.is_pawn() { self.square.index() } else { 0 }) as u16
    }
}

/// The material and the pawns' squares.
pub(super) type SliceKey = [u16; 2];

/// A capture or a pawn move, other than by the black king.
pub(super) struct Conversion {
    pub after: Placement,
    /// The squares on which the black king is not in its way.
    pub unblocked: Bitboard,
    /// What follows if the pawn is then taken en passant.
    pub en_passant: Option<Placement>,
}

#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub king: Square,
    pub units: [Option<Unit>; 2],
}

impl Placement {
    /// `position` with `attacker` as White, and the black king. `None` with more than four pieces.
    pub fn of(position: &Position, attacker: Color) -> Option<(Self, Square)> {
        let mut others = position.placement().filter(|(_, piece)| piece.kind() != PieceKind::King).map(
            |(square, piece)| Unit {
                piece: Piece::new(attacker.pick(piece.color(), !piece.color()), piece.kind()),
                square: square.relative_to(attacker),
            },
        );
        let [king, black_king] =
            [attacker, !attacker].map(|color| position.king(color).relative_to(attacker));
        let placement = Self { king, units: [others.next(), others.next()] };
        others.next().is_none().then(|| (placement.sorted(), black_king))
    }

    pub fn key(&self) -> SliceKey {
        self.units.map(|unit| unit.map_or(0, Unit::code))
    }

    fn sorted(mut self) -> Self {
        let [first, second] = self.key();
        if first < second {
            self.units.swap(0, 1);
        }
        self
    }

    #[inline]
    pub fn units(&self) -> impl Iterator<Item = Unit> {
        self.units.into_iter().flatten()
    }

    /// The units of `color`, each with its place in `units`.
    #[inline]
    pub fn units_of(&self, color: Color) -> impl Iterator<Item = (usize, Unit)> {
        self.units().enumerate().filter(move |(_, unit)| unit.piece.color() == color)
    }

    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.units().fold(self.king.bit(), |all, unit| all | unit.square.bit())
    }

    /// The black king's squares that make a legal position with `mover` to move.
    pub fn legal(&self, mover: Color) -> Bitboard {
        let occupied = self.occupied();
        if occupied.len() <= self.units().count() {
            return Bitboard::EMPTY;
        }
        let free = !occupied & !attacks::king(self.king);
        self.units_of(mover).fold(free, |legal, (_, unit)| {
            let attacked = attacks::of(unit.piece, unit.square, occupied);
            match mover {
                Color::White => legal & !attacked,
                // The black king may stand in the way of its own piece's check.
                Color::Black if attacked.contains(self.king) => {
                    legal & attacks::between(unit.square, self.king)
                }
                Color::Black => legal,
            }
        })
    }

    pub fn without(mut self, index: usize) -> Self {
        self.units[index] = None;
        self.sorted()
    }

    /// Lists the captures and pawn moves of `color`. Whether they leave a king in check is not tested.
    pub fn conversions(&self, color: Color, found: &mut Vec<Conversion>) {
        found.clear();
        let occupied = self.occupied();
        for (index, victim) in self.units_of(Color::Black).filter(|_| color == Color::White) {
            if attacks::king(self.king).contains(victim.square) {
                let after = Self { king: victim.square, ..self.without(index) };
                found.push(Conversion { after, unblocked: Bitboard::FULL, en_passant: None });
            }
        }
        for (index, unit) in self.units_of(color) {
            let other = self.units[1 - index];
            let enemy = other.filter(|other| other.piece.color() != color);
            let mut arrive = |square: Square, other: Option<Unit>, en_passant: Option<Self>| {
                let promotes = unit.is_pawn() && Bitboard::rank(color, 7).contains(square);
                let unchanged = [unit.piece.kind()];
                for &kind in if promotes { &PROMOTIONS[..] } else { &unchanged } {
                    let units = [Some(Unit { piece: Piece::new(color, kind), square }), other];
                    let unblocked = !attacks::between(unit.square, square);
                    found.push(Conversion { after: Self { units, ..*self }.sorted(), unblocked, en_passant });
                }
            };
            if let Some(enemy) = enemy
                && attacks::of(unit.piece, unit.square, occupied).contains(enemy.square)
            {
                arrive(enemy.square, None, None);
            }
            if !unit.is_pawn() || occupied.contains(unit.square.ahead(color)) {
                continue;
            }
            let step = unit.square.ahead(color);
            arrive(step, other, None);
            if Bitboard::rank(color, 1).contains(unit.square) && !occupied.contains(step.ahead(color)) {
                let leap = step.ahead(color);
                let taker =
                    enemy.filter(|enemy| enemy.is_pawn() && leap.bit().beside().contains(enemy.square));
                let taken =
                    taker.map(|pawn| Self { units: [Some(Unit { square: step, ..pawn }), None], ..*self });
                arrive(leap, other, taken);
            }
        }
    }
}
