package homenet

import (
	"fmt"
	"net"
	"testing"
)

func TestOnlyPrivateAddressesOfALiveLinkAreOffered(t *testing.T) {
	var addresses []net.Addr
	for _, written := range []string{"192.168.1.7/24", "203.0.113.5/24", "100.64.0.9/10", "169.254.3.3/16", "fd00::7/64", "10.0.0.2/8"} {
		ip, network, _ := net.ParseCIDR(written)
		addresses = append(addresses, &net.IPNet{IP: ip, Mask: network.Mask})
	}
	const wifi = net.FlagUp | net.FlagRunning | net.FlagBroadcast
	for flags, want := range map[net.Flags]string{
		wifi:                    "[192.168.1.7 10.0.0.2]",
		wifi &^ net.FlagRunning: "[]",
		net.FlagUp | net.FlagRunning | net.FlagPointToPoint: "[]",
	} {
		if got := fmt.Sprint(privateOn(flags, addresses)); got != want {
			t.Errorf("%v: got %s, want %s", flags, got, want)
		}
	}
}
