//! Decoding and encoding images, within limits.

use crate::base::{Area, Size};
use image::{ImageDecoder, ImageEncoder, ImageReader, RgbaImage, codecs::png};
use std::io::Cursor;

/// As many as 8192×8192, which take 256 MB decoded.
pub const MAX_PIXELS: usize = 8192 * 8192;

#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    #[error("the image is {0}×{1} pixels; the limit is {side} a side and {million} million in all", side = Size::MAX_SIDE, million = MAX_PIXELS / 1_000_000)]
    TooLarge(u64, u64),
    #[error("it cannot be read as an image: {0}")]
    Unreadable(#[from] image::ImageError),
}

/// The size, if it is within the limits.
pub fn allowed_size(width: u64, height: u64) -> Result<Size, ImageError> {
    let side = |length: u64| i32::try_from(length).unwrap_or(i32::MAX);
    let size = Size::try_from((side(width), side(height))).ok().filter(|size| size.count() <= MAX_PIXELS);
    size.ok_or(ImageError::TooLarge(width, height))
}

/// The size is checked from the header, before anything is allocated for it.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage, ImageError> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(image::ImageError::from)?;
    reader.limits(image::Limits::default());
    let decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    allowed_size(width.into(), height.into())?;
    Ok(image::DynamicImage::from_decoder(decoder)?.into_rgba8())
}

/// Only the pixels are written: whatever else a file held, such as the artist's paths, stays behind.
pub fn encode_png(image: &RgbaImage) -> Result<Vec<u8>, ImageError> {
    let mut bytes = Vec::new();
    // Pixel art repeats exactly, which the compressor finds best in unfiltered rows.
    let encoder =
        png::PngEncoder::new_with_quality(&mut bytes, png::CompressionType::Level(2), png::FilterType::NoFilter);
    encoder.write_image(image, image.width(), image.height(), image::ExtendedColorType::Rgba8)?;
    Ok(bytes)
}

pub fn size_of(image: &RgbaImage) -> Size {
    Size::new(image.width() as i32, image.height() as i32)
}

/// The pixels of an area. Any part of it that is off the image is transparent.
pub fn cut(image: &RgbaImage, area: Area) -> RgbaImage {
    let mut piece = RgbaImage::new(area.size.width as u32, area.size.height as u32);
    image::imageops::replace(&mut piece, image, -i64::from(area.origin.x), -i64::from(area.origin.y));
    piece
}
