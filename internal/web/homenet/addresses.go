// Package homenet opens the desk to the home network, and closes it again.
package homenet

import (
	"net"
	"net/netip"
	"slices"
)

// Addresses lists this computer's private IPv4 addresses, the likeliest to be the Wi-Fi's first.
func Addresses() (found []netip.Addr) {
	links, _ := net.Interfaces() // what cannot be listed is no network
	for _, link := range links {
		addresses, _ := link.Addrs()
		found = append(found, privateOn(link.Flags, addresses)...)
	}
	// Routers give out 192.168, while virtual machines and offices favour the lower ranges.
	slices.SortFunc(found, func(a, b netip.Addr) int { return b.Compare(a) })
	return slices.Compact(found)
}

// privateOn leaves out a link that is down, and a VPN's tunnel, whose other end is not at home.
func privateOn(flags net.Flags, addresses []net.Addr) (private []netip.Addr) {
	const live = net.FlagUp | net.FlagRunning | net.FlagBroadcast
	if flags&live != live || flags&(net.FlagLoopback|net.FlagPointToPoint) != 0 {
		return nil
	}
	for _, address := range addresses {
		if prefix, err := netip.ParsePrefix(address.String()); err == nil && prefix.Addr().Is4() && prefix.Addr().IsPrivate() {
			private = append(private, prefix.Addr())
		}
	}
	return private
}

func isNear(ip netip.Addr) bool { return ip.IsPrivate() || ip.IsLoopback() }
