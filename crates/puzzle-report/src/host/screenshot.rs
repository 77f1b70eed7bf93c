//! The pixels of a PNG, JPEG or WebP file.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use star_battle::Pixels;

use crate::refusal::Refusal;
use crate::words::grouped;

/// A picture with more is refused from its header.
const MOST_PIXELS: u64 = 50_000_000;
/// No file of so many pixels need be longer.
pub const MOST_BYTES: u64 = 256 << 20;

/// Whether a file that begins with these bytes is a picture, of a kind that can be read or not.
pub fn is_picture(start: &[u8]) -> bool {
    // Some kinds are known by two letters, with which a grid may begin too.
    image::guess_format(start).is_ok() && (start.contains(&0) || str::from_utf8(start).is_err())
}

/// Decodes a file, and turns it the right way up.
pub fn decode(file: &[u8]) -> Result<Pixels, Refusal> {
    let refusal = |fault| match fault {
        ImageError::Unsupported(_) => {
            Refusal::new("this kind of picture cannot be read; save it as PNG, JPEG or WebP")
        }
        fault => Refusal::new(format_args!(
            "the picture is damaged ({}); save it again",
            fault.to_string().trim()
        )),
    };
    let reader = ImageReader::new(Cursor::new(file))
        .with_guessed_format()
        .map_err(Refusal::new)?;
    let mut decoder = reader.into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(Refusal::new(format_args!(
            "the picture has {width}x{height} pixels, and the limit is {}; crop it to the board",
            grouped(MOST_PIXELS)
        )));
    }
    let orientation = decoder.orientation().map_err(refusal)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(refusal)?;
    image.apply_orientation(orientation);
    let (width, height) = (image.width() as usize, image.height() as usize);
    let bytes = match image.color().has_alpha() {
        true => image.into_rgba8().into_raw(),
        false => image.into_rgb8().into_raw(),
    };
    Pixels::new(width, height, &bytes).map_err(Refusal::new)
}
