#!/usr/bin/env python3
"""check-syzygy.py ENGINE TABLES [--unaided]: judges the engine's endgames with python-chess's prober.

With --unaided the engine is not given the tables, and its review is judged too.
"""

import json
import random
import subprocess
import sys

import chess
import chess.engine
import chess.syzygy

POSITIONS = 1000
CONVERSIONS = 10
WIN = 2
LIMIT = chess.engine.Limit(nodes=2000)
UNAIDED_LIMIT = chess.engine.Limit(nodes=100_000)
UNAIDED_CONVERSIONS = 50
DRAWS = 200
ERRORS = {"inaccuracy", "mistake", "miss", "blunder"}


def place(letters: str, chance: random.Random) -> chess.Board:
    """A legal position with these pieces."""
    while True:
        board = chess.Board(None)
        for square, letter in zip(chance.sample(chess.SQUARES, len(letters)), letters, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = chance.choice(chess.COLORS)
        if board.is_valid() and any(board.legal_moves):
            return board


def won(letters: str | None, tables: chess.syzygy.Tablebase, chance: random.Random) -> chess.Board:
    """A position that the side to move wins; without `letters`, of any three or four pieces."""
    while True:
        board = place(letters or "Kk" + "".join(chance.choices("QRBNPqrbnp", k=chance.choice([1, 2, 2]))), chance)
        if tables.probe_wdl(board) == WIN:
            return board


def converts(
    board: chess.Board, engine: chess.engine.SimpleEngine, tables: chess.syzygy.Tablebase, limit: chess.engine.Limit
) -> bool:
    """Whether the engine mates a defender who always plays the longest defence."""

    def resistance(move: chess.Move) -> tuple[int, int]:
        after = board.copy(stack=False)
        after.push(move)
        return -tables.probe_wdl(after), tables.probe_dtz(after)

    winner = board.turn
    while not board.is_game_over() and not board.is_fifty_moves() and not board.is_repetition():
        move = engine.play(board, limit).move if board.turn == winner else max(board.legal_moves, key=resistance)
        board.push(move or chess.Move.null())
    return board.is_checkmate() and board.turn != winner


def drawn_game(tables: chess.syzygy.Tablebase, chance: random.Random) -> str:
    """As PGN: a drawn position of four pieces, and a random move that keeps the draw."""
    while True:
        board = place("Kk" + "".join(chance.choices("QRBNPqrbnp", k=2)), chance)
        if tables.probe_wdl(board) == 0 and not board.is_insufficient_material():
            after = board.copy()
            move = chance.choice(list(board.legal_moves))
            after.push(move)
            if tables.probe_wdl(after) == 0:
                return f'[FEN "{board.fen()}"]\n\n{board.variation_san([move])} *\n\n'


def unaided(command: str, folder: str) -> int:
    chance, failures = random.Random(1), 0
    with chess.syzygy.open_tablebase(folder) as tables, chess.engine.SimpleEngine.popen_uci(command) as engine:
        for letters in ["KBNk", "KQkr"]:
            boards = [won(letters, tables, chance) for _ in range(UNAIDED_CONVERSIONS)]
            mates = sum(converts(board, engine, tables, UNAIDED_LIMIT) for board in boards)
            failures += UNAIDED_CONVERSIONS - mates
            print(f"{letters}: {mates} of {UNAIDED_CONVERSIONS} converted")
        games = "".join(drawn_game(tables, chance) for _ in range(DRAWS))
    reviews = subprocess.check_output([command, "review", "--json", "--threads", "1", "-"], input=games, text=True)
    classes = [json.loads(line)["moves"][0]["class"] for line in reviews.splitlines()]
    blamed = sum(name in ERRORS for name in classes)
    print(f"{blamed} of {len(classes)} moves that keep a draw are called errors")
    return min(failures + blamed, 1)


def aided(command: str, folder: str) -> int:
    chance, failures = random.Random(1), 0
    with chess.syzygy.open_tablebase(folder) as tables, chess.engine.SimpleEngine.popen_uci(command) as engine:
        engine.configure({"SyzygyPath": folder})
        for _ in range(POSITIONS):
            board = won(None, tables, chance)
            board.push(engine.play(board, LIMIT).move or chess.Move.null())
            failures += not board.is_checkmate() and tables.probe_wdl(board) != -WIN
        print(f"{POSITIONS - failures} of {POSITIONS} moves keep the win")
        for letters in ["KBNk", "KQkr"]:
            # The hardest of many, so that the fifty-move rule is near.
            boards = sorted((won(letters, tables, chance) for _ in range(300)), key=tables.probe_dtz)[-CONVERSIONS:]
            mates = sum(converts(board, engine, tables, LIMIT) for board in boards)
            failures += CONVERSIONS - mates
            print(f"{letters}: {mates} of {CONVERSIONS} converted")
    return min(failures, 1)


if __name__ == "__main__":
    match sys.argv[1:]:
        case [command, folder]:
            sys.exit(aided(command, folder))
        case [command, folder, "--unaided"]:
            sys.exit(unaided(command, folder))
    sys.exit(__doc__)
