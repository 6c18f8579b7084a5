//go:build e2e

package e2e

import (
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// harm is what a proxy does to a call on its way to the real server.
type harm string

const (
	unharmed   harm = ""
	refuse     harm = "refused"     // the server never hears of it
	loseAnswer harm = "answer lost" // the server has done it
	cutBody    harm = "cut in mid-body"
	stall      harm = "stalled" // until the caller gives up
)

type injection struct {
	matches func(*http.Request) bool
	harm    harm
	times   int    // 0 for every call
	before  func() // if set, a harmed call waits for it
}

func request(method, pathPart string) func(*http.Request) bool {
	return func(r *http.Request) bool { return r.Method == method && strings.Contains(r.URL.Path, pathPart) }
}

type httpProxy struct {
	*httptest.Server
	mutex     sync.Mutex
	injection *injection
	harmed    int
}

func newHTTPProxy(t *testing.T, server string) *httpProxy {
	target, err := url.Parse(server)
	check(t, err)
	p, forward := &httpProxy{}, httputil.NewSingleHostReverseProxy(target)
	p.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := httptest.NewRecorder()
		switch p.harmFor(r) {
		case unharmed:
			forward.ServeHTTP(w, r)
			return
		case refuse:
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		case loseAnswer:
			forward.ServeHTTP(answer, r)
		case cutBody:
			// At the end of a line, where what has come looks like a whole file.
			forward.ServeHTTP(answer, r)
			body := answer.Body.String()
			w.Header().Set("Content-Length", answer.Header().Get("Content-Length"))
			_, _ = io.WriteString(w, body[:strings.LastIndex(body[:len(body)/2], "\n")+1])
			_ = http.NewResponseController(w).Flush()
		case stall:
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		}
		panic(http.ErrAbortHandler)
	}))
	t.Cleanup(p.Close)
	return p
}

// inject replaces the injection, which may be nil, and says how many calls the last one harmed.
func (p *httpProxy) inject(next *injection) (harmed int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	harmed, p.injection, p.harmed = p.harmed, next, 0
	return harmed
}

func (p *httpProxy) harmFor(r *http.Request) harm {
	p.mutex.Lock()
	i := p.injection
	if i == nil || !i.matches(r) || i.times > 0 && p.harmed >= i.times {
		p.mutex.Unlock()
		return unharmed
	}
	p.harmed++
	p.mutex.Unlock()
	if i.before != nil {
		i.before()
	}
	return i.harm
}

// commitProxy harms the commits of unencrypted connections to SQL Server.
type commitProxy struct {
	address string
	harm    atomic.Value
}

func newCommitProxy(t *testing.T, server string) *commitProxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	p := &commitProxy{address: listener.Addr().String()}
	p.harm.Store(unharmed)
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go p.relay(client, server)
		}
	}()
	return p
}

func (p *commitProxy) relay(client net.Conn, address string) {
	defer func() { _ = client.Close() }()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer func() { _ = server.Close() }()
	answered := make(chan struct{})
	go func() {
		_, _ = io.Copy(client, server)
		_ = client.Close()
		close(answered)
	}()
	for packet, err := readPacket(client); err == nil; packet, err = readPacket(client) {
		if harm := p.harm.Load(); harm != unharmed && isCommit(packet) {
			if _ = client.Close(); harm == loseAnswer {
				_, _ = server.Write(packet)
				<-answered
			}
			return
		}
		if _, err := server.Write(packet); err != nil {
			return
		}
	}
}

const packetHeaderBytes = 8

func readPacket(r io.Reader) ([]byte, error) {
	head := make([]byte, packetHeaderBytes)
	if _, err := io.ReadFull(r, head); err != nil {
		return nil, err
	}
	body := make([]byte, binary.BigEndian.Uint16(head[2:])-packetHeaderBytes)
	_, err := io.ReadFull(r, body)
	return append(head, body...), err
}

// isCommit knows TDS's transaction manager request, whose kind follows headers that start with their length.
func isCommit(packet []byte) bool {
	const transactionRequest, commit = 14, 7
	body := packet[packetHeaderBytes:]
	return packet[0] == transactionRequest && binary.LittleEndian.Uint16(body[binary.LittleEndian.Uint32(body):]) == commit
}
