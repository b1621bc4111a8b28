//! A PNG, read a row at a time into a picture of bounded size.

use std::{
    fmt,
    hash::{DefaultHasher, Hash, Hasher},
    io::Cursor,
};

use png::{ColorType, Compression, Decoder, DecodingError, Encoder, Reader, Transformations};

use super::Colour;

/// A competition mat of 2.4 m, scanned at 200 dots an inch, is 18,600 pixels long.
const MOST_PIXELS_A_SIDE: u32 = 20_000;
/// Finer than a floor sensor can tell, on a mat of up to 8 m.
const KEPT_PIXELS_A_SIDE: usize = 2048;
/// For each pass of an interlaced PNG: the first column and row, and the steps between them.
const ADAM7: [[usize; 4]; 7] =
    [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

pub struct Image {
    pub width: usize,
    pub height: usize,
    /// Row by row from the top, from 0 (white) to 255 (black).
    pub darkness: Vec<u8>,
    /// The same pixels in colour, with nothing else that the user's file held.
    pub png: Vec<u8>,
    /// Of the colours, so that comparing two images reads neither.
    fingerprint: u64,
}

impl Image {
    /// An error continues the file's name.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        if !bytes.starts_with(b"\x89PNG") {
            return Err("is not a PNG; open it in a paint program and save it as one".to_owned());
        }
        let damaged = |error: DecodingError| format!("is damaged: {error}");
        let mut decoder = Decoder::new(Cursor::new(bytes));
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if width.max(height) > MOST_PIXELS_A_SIDE {
            return Err(format!("is {width} by {height} pixels, more than the limit of {MOST_PIXELS_A_SIDE} a side"));
        }
        let whole = [width as usize, height as usize];
        let longest = whole[0].max(whole[1]);
        let [width, height] = whole.map(|side| (side * KEPT_PIXELS_A_SIDE).div_ceil(longest).min(side));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let reader = decoder.read_info().map_err(damaged)?;
        // `png` would panic at it.
        if reader.info().palette.as_ref().is_some_and(|palette| !palette.len().is_multiple_of(3)) {
            return Err("is damaged: its palette ends in the middle of a colour".to_owned());
        }
        let colours = shrink(reader, whole, [width, height]).map_err(damaged)?;

        let mut hasher = DefaultHasher::new();
        (width, colours.as_flattened()).hash(&mut hasher);
        let png = encode(&colours, width, height).map_err(|error| format!("cannot be stored: {error}"))?;
        let darkness = colours.into_iter().map(|colour| Colour(colour).darkness()).collect();
        Ok(Self { width, height, darkness, png, fingerprint: hasher.finish() })
    }
}

/// Each kept pixel is the mean of those that fall in it, laid on white.
fn shrink(
    mut reader: Reader<Cursor<&[u8]>>,
    whole: [usize; 2],
    kept: [usize; 2],
) -> Result<Vec<[u8; 3]>, DecodingError> {
    let samples = reader.output_color_type().0.samples();
    let passes: &[[usize; 4]] = if reader.info().interlaced { &ADAM7 } else { &[[0, 0, 1, 1]] };
    let [columns, rows]: [Vec<usize>; 2] =
        [0, 1].map(|axis| (0..whole[axis]).map(|at| at * kept[axis] / whole[axis]).collect());
    // At most 10 by 10 pixels fall in one, so their sum fits.
    let mut sums = vec![[0_u16; 3]; kept[0] * kept[1]];
    for [left, top, across, down] in passes.iter().filter(|[left, ..]| *left < whole[0]) {
        for row in rows.iter().skip(*top).step_by(*down) {
            let Some(pixels) = reader.next_row()? else { break };
            let sums = &mut sums[row * kept[0]..];
            for (pixel, column) in pixels.data().chunks_exact(samples).zip(columns[*left..].iter().step_by(*across)) {
                sums[*column].iter_mut().zip(on_white(pixel)).for_each(|(sum, level)| *sum += level);
            }
        }
    }
    let counts = |places: &[usize]| places.chunk_by(|a, b| a == b).map(|same| same.len() as u16).collect::<Vec<_>>();
    let (across, down) = (counts(&columns), counts(&rows));
    let counts = down.iter().flat_map(|down| across.iter().map(move |across| across * down));
    Ok(sums.iter().zip(counts).map(|(sum, count)| sum.map(|sum| ((sum + count / 2) / count) as u8)).collect())
}

fn on_white(pixel: &[u8]) -> [u16; 3] {
    let (levels, opacity) = match *pixel {
        [grey] => return [grey.into(); 3],
        [red, green, blue] => return [red, green, blue].map(u16::from),
        [grey, opacity] => ([grey; 3], opacity),
        [red, green, blue, opacity] => ([red, green, blue], opacity),
        _ => return [255; 3],
    };
    levels.map(|level| 255 - (u16::from(255 - level) * u16::from(opacity) + 127) / 255)
}

fn encode(colours: &[[u8; 3]], width: usize, height: usize) -> Result<Vec<u8>, png::EncodingError> {
    let mut png = Vec::new();
    let mut encoder = Encoder::new(&mut png, width as u32, height as u32);
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(colours.as_flattened())?;
    writer.finish()?;
    Ok(png)
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} by {} pixels, {:016x}", self.width, self.height, self.fingerprint)
    }
}
