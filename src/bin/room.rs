//! The Rooms page.

fn main() {
    filotto::web::start_room();
}
