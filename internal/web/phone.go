package web

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"

	"rsc.io/qr"

	"arbiter/internal/msg"
	"arbiter/internal/web/homenet"
)

func (s *Server) newPhoneSwitch() *homenet.Switch {
	log, logins := s.desk.Log, s.desk.Logins // the switch works outside the gate
	return &homenet.Switch{
		File: s.desk.Database() + ".phone", Addresses: s.homeAddresses,
		NewServer: func() *http.Server { return s.newHTTPServer(log) },
		Guarded: func() bool {
			all, err := logins.All(context.Background())
			return err == nil && len(all) > 0
		},
	}
}

func (s *Server) homeAddresses() []netip.Addr {
	if s.options.HomeAddresses == nil {
		return nil
	}
	return s.options.HomeAddresses()
}

// phoneIsSwitched is false in the demo, and where the settings file has opened the desk already.
func (s *Server) phoneIsSwitched() bool { return !s.options.Demo && isLoopback(s.desk.Config.Listen) }

type phoneView struct {
	On, Demo, Locked bool
	Codes            []qrCode
	Failure          msg.Text
}

// qrCode is an address, and its dark squares as an SVG path.
type qrCode struct {
	URL, Path string
	Size      int
}

func newQRCode(address string) (qrCode, error) {
	const margin = 4 // squares, which a camera needs to find the code
	code, err := qr.Encode(address, qr.M)
	if err != nil {
		return qrCode{}, err
	}
	var path strings.Builder
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+margin, y+margin)
			}
		}
	}
	return qrCode{URL: address, Path: path.String(), Size: code.Size + 2*margin}, nil
}

var phonePage = newPage[phoneView]("phone", inSettings)

func (s *Server) showPhone(v *visit) error {
	state := s.phone.Refresh()
	view := phoneView{Demo: s.options.Demo, Locked: !s.options.Demo && !s.phoneIsSwitched()}
	if view.Locked {
		state = homenet.State{On: true, URLs: s.configuredURLs()}
	}
	if view.On = state.On; state.Failure != nil {
		view.Failure = msg.Explain(state.Failure)
	}
	for _, address := range state.URLs {
		code, err := newQRCode(address)
		if err != nil {
			return err
		}
		view.Codes = append(view.Codes, code)
	}
	return phonePage.show(v, view)
}

// configuredURLs are where a phone finds a desk that the settings file has opened.
func (s *Server) configuredURLs() (urls []string) {
	host, port, _ := net.SplitHostPort(s.desk.Config.Listen) // checked when it was loaded
	if host != "" && !net.ParseIP(host).IsUnspecified() {
		return []string{"http://" + s.desk.Config.Listen + "/"}
	}
	for _, ip := range s.homeAddresses() {
		urls = append(urls, "http://"+net.JoinHostPort(ip.String(), port)+"/")
	}
	return urls
}

func (s *Server) switchPhone(v *visit) error {
	if s.options.Demo {
		return v.refuse(msg.Err("phone.demo"), s.showPhone)
	} else if !s.phoneIsSwitched() {
		return v.refuse(msg.Err("settings.locked"), s.showPhone)
	}
	on, fromPhone := v.checked("on"), false
	for _, address := range s.phone.Refresh().URLs {
		fromPhone = fromPhone || address == v.ownAddress()+"/"
	}
	if err := s.phone.Set(on); err != nil {
		return v.refuse(err, s.showPhone)
	}
	v.log.Info("home network", "open", on, "by", v.gm.Name)
	if fromPhone && !on { // it could not follow a redirect
		return phoneClosedPage.show(v, struct{}{})
	}
	return v.redirect("/phone")
}

var phoneClosedPage = newPage[struct{}]("phone-closed", noSection)

// ownAddress is the desk's end of the connection, which a visitor cannot make up as they can a Host.
func (v *visit) ownAddress() string {
	return fmt.Sprint("http://", v.ctx.Value(http.LocalAddrContextKey))
}
