//! The options of every command that writes CSV.

use stategraph::export::CsvOptions;

#[derive(clap::Args)]
pub struct CsvArgs {
    /// Start CSV with a byte-order mark, which Excel needs for text that is not ASCII
    #[arg(long, help_heading = "CSV")]
    bom: bool,

    /// Put no ' before CSV text that a spreadsheet would run as a formula
    #[arg(long, help_heading = "CSV")]
    no_guard: bool,
}

impl CsvArgs {
    pub fn options(&self) -> CsvOptions {
        CsvOptions { byte_order_mark: self.bom, unguarded: self.no_guard }
    }
}
