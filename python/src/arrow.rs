//! Typed columns as an Arrow stream, which takes over their memory.

use std::sync::Arc;

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{
    ArrayRef, BooleanArray, Decimal128Array, DictionaryArray, Float64Array, Int32Array, Int64Array,
    LargeStringArray, RecordBatch, RecordBatchIterator,
};
use arrow_buffer::{NullBuffer, OffsetBuffer};
use arrow_schema::{ArrowError, DECIMAL128_MAX_PRECISION};
use stategraph::export::{Cells, TypedColumn};

pub fn stream(columns: Vec<TypedColumn>) -> Result<FFI_ArrowArrayStream, ArrowError> {
    let field = |TypedColumn { name, cells, nulls }| {
        let nulls = nulls.map(|nulls| NullBuffer::from_iter(nulls.iter().map(|is_null| !is_null)));
        Ok((name, array(cells, nulls)?, true))
    };
    let fields = columns.into_iter().map(field).collect::<Result<Vec<_>, ArrowError>>()?;
    let batch = RecordBatch::try_from_iter_with_nullable(fields)?;
    let schema = batch.schema();
    Ok(FFI_ArrowArrayStream::new(Box::new(RecordBatchIterator::new([Ok(batch)], schema))))
}

fn array(cells: Cells, nulls: Option<NullBuffer>) -> Result<ArrayRef, ArrowError> {
    Ok(match cells {
        Cells::Whole(cells) => Arc::new(Int64Array::try_new(cells.into(), nulls)?),
        Cells::Real(cells) => Arc::new(Float64Array::try_new(cells.into(), nulls)?),
        Cells::Truth(cells) => Arc::new(BooleanArray::new(cells.into(), nulls)),
        Cells::Category(codes, texts) => {
            let codes = Int32Array::try_new(codes.into(), nulls)?;
            Arc::new(DictionaryArray::try_new(codes, Arc::new(LargeStringArray::from(texts)))?)
        }
        Cells::Text(joined, bounds) => {
            let bounds = OffsetBuffer::new(bounds.into());
            Arc::new(LargeStringArray::try_new(bounds, joined.into_bytes().into(), nulls)?)
        }
        // Arrow has no integers of any size, so the longest stay exact as their digits.
        Cells::Exact(counts) => {
            let limit = 10_i128.pow(DECIMAL128_MAX_PRECISION.into());
            let short = counts.iter().map(|it| i128::try_from(it).ok().filter(|&it| it < limit));
            match short.collect::<Option<Vec<_>>>() {
                Some(short) => Arc::new(
                    Decimal128Array::try_new(short.into(), nulls)?
                        .with_precision_and_scale(DECIMAL128_MAX_PRECISION, 0)?,
                ),
                None => array(Cells::of_texts(counts.iter().map(ToString::to_string)), nulls)?,
            }
        }
    })
}
