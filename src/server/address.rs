//! Who a visitor is, as far as the limits go.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;

pub const FORWARDED_FOR: &str = "x-forwarded-for";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClientAddress(IpAddr);

impl ClientAddress {
    /// With IPv6, one household has all the addresses that share their first half.
    pub fn new(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }

    /// The last one is the proxy's word. Those before it are the client's own.
    pub fn forwarded(headers: &HeaderMap) -> Option<Self> {
        let list = headers.get_all(FORWARDED_FOR).iter().next_back()?;
        let last = list.as_bytes().rsplit(|&byte| byte == b',').next()?;
        let last = str::from_utf8(last).ok()?.trim();
        // Some proxies add the client's port.
        let address = match last.parse::<SocketAddr>() {
            Ok(with_port) => with_port.ip(),
            Err(_) => last.trim_matches(['[', ']']).parse().ok()?,
        };
        Some(Self::new(address))
    }
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    #[test]
    fn a_forwarded_address_is_read_in_each_form_that_proxies_write() {
        for (header, address) in [
            ("192.0.2.7", "192.0.2.7"),
            ("198.51.100.1, 192.0.2.7:51234", "192.0.2.7"),
            ("è,192.0.2.7", "192.0.2.7"),
            ("2001:db8::1", "2001:db8::"),
            ("[2001:db8::1]", "2001:db8::"),
            ("[2001:db8::1]:443", "2001:db8::"),
            ("::ffff:192.0.2.7", "192.0.2.7"),
        ] {
            let mut headers = HeaderMap::new();
            let value = HeaderValue::from_bytes(header.as_bytes()).unwrap();
            headers.insert(FORWARDED_FOR, value);
            let expected = ClientAddress(address.parse().unwrap());
            assert_eq!(ClientAddress::forwarded(&headers), Some(expected));
        }
    }
}
