package contract

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	mssql "github.com/microsoft/go-mssqldb"

	"dqs/shared/catalog"
	"dqs/shared/importer"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

func tenThousandValues() string {
	var file strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&file, "value %d,0,\n", i)
	}
	return h + file.String()
}

func TestADroppedConnectionRetriesTheWholeImport(t *testing.T) {
	var cuts atomic.Int32
	w := open(t, testkit.Through(t, testkit.SQLServer(t), func(server io.Writer, client io.Reader) {
		if _, err := io.CopyN(server, client, 400_000); err == nil && cuts.Add(1) > 2 {
			_, _ = io.Copy(server, client)
		}
	}))
	w.is(w.load(tenThousandValues(), ""), kb.StatePublished)
	history, err := w.History(w.ctx, w.kb, "")
	if values := len(w.values(catalog.Published)); err != nil || cuts.Load() != 3 || values != 10_000 || len(history.Imports) != 1 {
		t.Fatalf("%d cuts, %d values, %+v, %v", cuts.Load(), values, history, err)
	}
}

// Babelfish does not tell the driver of a rollback, so this fakes the driver's error.
func TestATransactionThatTheServerRolledBackIsRetried(t *testing.T) {
	w := open(t, testkit.SQLServer(t))
	s := store.Behind(w.Catalog)
	s.InterceptCommits(func(tx *sql.Tx) error {
		s.InterceptCommits((*sql.Tx).Commit)
		w.check(tx.Rollback())
		return mssql.Error{Number: 0, Message: "server does not have an active transaction"}
	})
	w.is(w.load(h+"a,0,\n", ""), kb.StatePublished)
}

// transcript is what clients sent, without the zero bytes of UTF-16.
type transcript struct {
	sync.Mutex
	sent []byte
}

func (s *transcript) Write(p []byte) (int, error) {
	s.Lock()
	defer s.Unlock()
	s.sent = append(s.sent, bytes.ReplaceAll(p, []byte{0}, nil)...)
	return len(p), nil
}

// Babelfish neither rolls back on a cancel nor escalates locks, so this looks at the wire.
func TestBulkCopiesAreSmallAndSafeFromTheDriversCancels(t *testing.T) {
	var wire transcript
	location := testkit.Through(t, testkit.SQLServer(t), func(server io.Writer, client io.Reader) {
		_, _ = io.Copy(server, io.TeeReader(client, &wire))
	})
	w := open(t, testkit.WithOption(location, "encrypt", "disable"))
	w.is(w.load(tenThousandValues(), ""), kb.StatePublished)

	wire.Lock()
	defer wire.Unlock()
	aborts, copies := true, 0
	for _, step := range regexp.MustCompile(`XACT_ABORT O[NF]|FMTONLY ON|INSERT BULK \S*domain_values|UPDATE dqs`).FindAllString(string(wire.sent), -1) {
		switch step {
		case "XACT_ABORT ON", "XACT_ABORT OF":
			aborts = step == "XACT_ABORT ON"
		case "FMTONLY ON", "UPDATE dqs":
			if aborts != (step == "UPDATE dqs") {
				t.Fatalf("at %s, XACT_ABORT is %v", step, aborts)
			}
		default:
			copies++
		}
	}
	const locksToEscalate, locksForAKey = 5000, 2
	if copies*locksToEscalate <= 10_000*locksForAKey {
		t.Errorf("only %d copies", copies)
	}
}

func TestTheCertificateThatAServerMakesForItselfGetsAHint(t *testing.T) {
	w := open(t, testkit.SQLite(t))
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	w.check(err)
	own := &x509.Certificate{Subject: pkix.Name{CommonName: "SSL_Self_Signed_Fallback"}, NotAfter: time.Now().Add(time.Hour)}
	signed, err := x509.CreateCertificate(rand.Reader, own, own, key.Public(), key)
	w.check(err)
	config := &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{signed}, PrivateKey: key}}}
	address := testkit.Serve(t, func(client net.Conn) { _ = tls.Server(client, config).Handshake() })

	for _, name := range []string{"", "db.example.com", "SSL_Self_Signed_Fallback"} {
		location := testkit.WithOption("sqlserver://u:p@"+address+"?encrypt=strict", "hostnameincertificate", name)
		_, err := catalog.Open(w.ctx, location, catalog.Options{})
		w.says(fmt.Sprint(err), "servercertificate=FILE")

		request := w.request("", "", "")
		request.Source = importer.Query(location, "SELECT 1")
		_, _, err = importer.Run(w.ctx, w.Catalog, request)
		w.says(fmt.Sprint(err), "servercertificate=FILE")
	}
}

func TestCredentials(t *testing.T) {
	location := testkit.SQLServer(t)
	wrong, _ := url.Parse(location)
	wrong.User = url.UserPassword(wrong.User.Username(), "hunter2")
	if _, err := catalog.Open(t.Context(), wrong.String(), catalog.Options{}); !errors.Is(err, kb.ErrStore) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a wrong password gave %v", err)
	}
	c, err := catalog.Open(t.Context(), wrong.String(), catalog.Options{Refresh: func(context.Context) (string, error) { return location, nil }})
	if err != nil {
		t.Fatalf("after a rotation: %v", err)
	}
	_ = c.Close()
}

func TestTheCertificateIsCheckedByDefault(t *testing.T) {
	location := testkit.SQLServer(t)
	if address, _ := url.Parse(location); !address.Query().Has("certificate") {
		t.Skip("skipped: the test server has no certificate of a private CA")
	}
	for _, option := range []string{"certificate", "encrypt", "trustservercertificate", "TrustServerCertificate"} {
		location = testkit.WithOption(location, option, "")
	}
	if _, err := catalog.Open(t.Context(), location, catalog.Options{}); err == nil || !strings.Contains(err.Error(), "not trusted") {
		t.Errorf("got %v", err)
	}
}
