package testkit

import (
	"io"
	"net"
	"net/url"
	"testing"
)

// Serve hands each connection to handle, until the test ends.
func Serve(t *testing.T, handle func(net.Conn)) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go func() {
				handle(client)
				_ = client.Close()
			}()
		}
	}()
	return listener.Addr().String()
}

// Through returns a URL that leads through a proxy, in which forward passes on
// what the client sends.
func Through(t *testing.T, location string, forward func(server io.Writer, client io.Reader)) string {
	target, _ := url.Parse(location)
	server, name := target.Host, target.Hostname()
	target.Host = Serve(t, func(client net.Conn) {
		upstream, err := net.Dial("tcp", server)
		if err != nil {
			return
		}
		go func() { _, _ = io.Copy(client, upstream) }()
		forward(upstream, client)
		_ = upstream.Close()
	})
	return WithOption(target.String(), "hostnameincertificate", name)
}
