//! The Puzzles page.

fn main() {
    filotto::web::start_puzzles();
}
