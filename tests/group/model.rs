//! Plain models of the puzzles, on which answers are replayed. They share nothing with the solver.

/// A cube as six grids of letters, in URFDLB order. It knows only how to turn about U and about R.
pub struct Cube {
    size: usize,
    faces: [Vec<char>; 6],
}

const U: usize = 0;
const R: usize = 1;
const F: usize = 2;
const D: usize = 3;
const L: usize = 4;
const B: usize = 5;

impl Cube {
    pub fn solved(size: usize, colours: [char; 6]) -> Cube {
        Cube { size, faces: colours.map(|colour| vec![colour; size * size]) }
    }

    pub fn stickers(&self) -> String {
        self.faces.iter().flatten().collect()
    }

    pub fn is_solved(&self) -> bool {
        self.faces.iter().all(|face| face.iter().all(|&colour| colour == face[0]))
    }

    /// Plays single layers (`R`, `2U'`, `3B2`, `M`, `E`, `S`), two at once (`Rw`) and rotations.
    pub fn play(&mut self, moves: &str) {
        for token in moves.split_whitespace() {
            if let Some((face, end)) = token.split_once('w') {
                self.play(&format!("{face}{end} 2{face}{end}"));
                continue;
            }
            if let Some(axis) = ["x", "y", "z"].iter().position(|&name| token.starts_with(name)) {
                let (face, end) = (["R", "U", "F"][axis], &token[1..]);
                (1..=self.size).for_each(|depth| self.play(&format!("{depth}{face}{end}")));
                continue;
            }
            let (depth, rest) = token.split_at(token.find(char::is_alphabetic).unwrap());
            let (face, depth) = match &rest[..1] {
                "M" => ("L", self.size / 2),
                "E" => ("D", self.size / 2),
                "S" => ("F", self.size / 2),
                face => (face, depth.parse().unwrap_or(1) - 1),
            };
            let [y, x] = match face {
                "U" => [0, 0],
                "D" => [0, 2],
                side => [["F", "R", "B", "L"].iter().position(|&name| name == side).unwrap(), 1],
            };
            self.hold(y, x);
            for _ in 0..=["", "2", "'"].iter().position(|&end| end == &rest[1..]).unwrap() {
                self.turn_row(depth);
            }
            self.hold(0, 4 - x);
            self.hold(4 - y, 0);
        }
    }

    /// Rotates the whole cube: `y` quarters as U turns, then `x` quarters as R turns.
    pub fn hold(&mut self, y: usize, x: usize) {
        for row in (0..y).flat_map(|_| 0..self.size).collect::<Vec<_>>() {
            self.turn_row(row);
        }
        for _ in 0..x {
            self.spin(B, 2);
            for (a, b) in [(U, F), (F, D), (D, B)] {
                self.faces.swap(a, b);
            }
            for (face, quarters) in [(B, 2), (R, 1), (L, 3)] {
                self.spin(face, quarters);
            }
        }
    }

    fn turn_row(&mut self, row: usize) {
        for place in row * self.size..(row + 1) * self.size {
            let old = [R, B, L, F].map(|face| self.faces[face][place]);
            for (face, colour) in [F, R, B, L].into_iter().zip(old) {
                self.faces[face][place] = colour;
            }
        }
        self.spin(U, usize::from(row == 0));
        self.spin(D, 3 * usize::from(row == self.size - 1));
    }

    fn spin(&mut self, face: usize, quarters: usize) {
        let n = self.size;
        for _ in 0..quarters {
            self.faces[face] =
                (0..n * n).map(|i| self.faces[face][(n - 1 - i % n) * n + i / n]).collect();
        }
    }
}

/// A Twiddle board: each tile's number, and its quarter turns anticlockwise.
pub struct Twiddle {
    pub width: usize,
    pub block: usize,
    pub tiles: Vec<(usize, usize)>,
}

impl Twiddle {
    pub fn play(&mut self, moves: &str) {
        for token in moves.split_whitespace() {
            let fields: Vec<&str> = token.strip_prefix('M').unwrap().split(',').collect();
            let [left, top]: [usize; 2] = [0, 1].map(|i| fields[i].parse().unwrap());
            let quarters = match fields[2..] {
                ["1"] => 1,
                ["-1"] => 3,
                _ => panic!("{token} is not a move"),
            };
            (0..quarters).for_each(|_| self.turn(left, top));
        }
    }

    /// The block's right column becomes its top row.
    fn turn(&mut self, left: usize, top: usize) {
        let old = self.tiles.clone();
        for row in 0..self.block {
            for column in 0..self.block {
                let (number, turns) =
                    old[(top + column) * self.width + left + self.block - 1 - row];
                self.tiles[(top + row) * self.width + left + column] = (number, (turns + 1) % 4);
            }
        }
    }
}
