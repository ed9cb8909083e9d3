//! Arithmetic on digits in base 2^64, the lowest first.
//!
//! The loops count by hand, since an iterator costs many calls for each digit unoptimised.

/// Factors with more digits than this are split.
const LONG_FACTOR: usize = 32;

/// `digits` without the zeros at the top.
pub fn trimmed(mut digits: &[u64]) -> &[u64] {
    while let [lower @ .., 0] = digits {
        digits = lower;
    }
    digits
}

/// Adds `term` to `sum`, which is no shorter. Tells whether a carry is left over.
pub fn add(sum: &mut [u64], term: &[u64]) -> bool {
    let (mut at, mut carry, sum_len, term_len) = (0, 0, sum.len(), term.len());
    while at < term_len || (carry != 0 && at < sum_len) {
        carry += sum[at] as u128 + if at < term_len { term[at] as u128 } else { 0 };
        (sum[at], carry, at) = (carry as u64, carry >> 64, at + 1);
    }
    carry != 0
}

/// Takes `term` times `factor` from `rest`, which is no shorter. Tells whether that was too much.
pub fn subtract(rest: &mut [u64], term: &[u64], factor: u64) -> bool {
    let (mut at, mut owed, rest_len, term_len) = (0, 0, rest.len(), term.len());
    while at < term_len || (owed != 0 && at < rest_len) {
        owed += if at < term_len { term[at] as u128 * factor as u128 } else { 0 };
        let (digit, borrowed) = rest[at].overflowing_sub(owed as u64);
        (rest[at], owed, at) = (digit, (owed >> 64) + borrowed as u128, at + 1);
    }
    owed != 0
}

/// The product, with as many digits as its factors have together.
pub fn multiply(a: &[u64], b: &[u64]) -> Vec<u64> {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let mut product = vec![0; a.len() + b.len()];
    let half = long.len() / 2;
    if short.len() <= LONG_FACTOR {
        long_multiply(short, long, &mut product);
    } else if short.len() <= half {
        add(&mut product, &multiply(short, &long[..half]));
        add(&mut product[half..], &multiply(short, &long[half..]));
    } else {
        // Karatsuba's method: three products of halves do for four.
        let ((a_low, a_high), (b_low, b_high)) = (a.split_at(half), b.split_at(half));
        let (low, high) = (multiply(a_low, b_low), multiply(a_high, b_high));
        let mut middle = multiply(&sum(a_low, a_high), &sum(b_low, b_high));
        subtract(&mut middle, &low, 1);
        subtract(&mut middle, &high, 1);
        product[..2 * half].copy_from_slice(&low);
        product[2 * half..].copy_from_slice(&high);
        add(&mut product[half..], trimmed(&middle));
    }
    product
}

fn long_multiply(short: &[u64], long: &[u64], product: &mut [u64]) {
    let (mut row, len) = (0, long.len());
    while row < short.len() {
        let (mut at, mut carry, factor) = (0, 0, short[row] as u128);
        let place = &mut product[row..=row + len];
        while at < len {
            carry += place[at] as u128 + long[at] as u128 * factor;
            (place[at], carry, at) = (carry as u64, carry >> 64, at + 1);
        }
        place[len] = carry as u64;
        row += 1;
    }
}

/// The sum, with one digit more than the longer term.
pub fn sum(a: &[u64], b: &[u64]) -> Vec<u64> {
    let mut sum = vec![0; a.len().max(b.len()) + 1];
    sum[..a.len()].copy_from_slice(a);
    add(&mut sum, b);
    sum
}

/// Leaves the quotient in `digits`, and gives the remainder.
pub fn divide_by_digit(digits: &mut [u64], divisor: u64) -> u64 {
    let (mut at, mut rest, divisor) = (digits.len(), 0, divisor as u128);
    while at > 0 {
        at -= 1;
        rest = rest << 64 | digits[at] as u128;
        let quotient = rest / divisor;
        (digits[at], rest) = (quotient as u64, rest - quotient * divisor);
    }
    rest as u64
}

/// The quotient and the remainder, by long division as in Knuth's Algorithm D. `divisor` is
/// trimmed, and no longer than `dividend`.
pub fn divide(dividend: &[u64], divisor: &[u64]) -> (Vec<u64>, Vec<u64>) {
    // With the divisor's top bit set, a guess from the top digits is at most 2 too high.
    let len = divisor.len();
    let scale = 1 << divisor[len - 1].leading_zeros();
    let (mut rest, divisor) = (multiply(dividend, &[scale]), multiply(divisor, &[scale]));
    let mut at = rest.len() - len;
    let mut quotient = vec![0; at];
    while at > 0 {
        at -= 1;
        let part = &mut rest[at..=at + len];
        let top = (part[len] as u128) << 64 | part[len - 1] as u128;
        let mut guess = (top / divisor[len - 1] as u128).min(u64::MAX as u128) as u64;
        let mut is_too_high = subtract(part, &divisor[..len], guess);
        while is_too_high {
            guess -= 1;
            is_too_high = !add(part, &divisor[..len]);
        }
        quotient[at] = guess;
    }
    rest.truncate(len);
    divide_by_digit(&mut rest, scale);
    (quotient, rest)
}
