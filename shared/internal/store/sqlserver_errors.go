package store

import (
	"errors"
	"io"
	"net"
	"strings"

	mssql "github.com/microsoft/go-mssqldb"
)

func (sqlServer) transient(err error) bool {
	if failure, ok := errors.AsType[mssql.Error](err); ok {
		const (
			transactionLost = 0 // the driver's own, when the server has rolled back
			deadlock        = 1205
			lockTimeout     = 1222
			fatalClass      = 20
		)
		return failure.Number == transactionLost || failure.Number == deadlock || failure.Number == lockTimeout ||
			failure.Class >= fatalClass
	}
	_, network := errors.AsType[*net.OpError](err)
	_, stream := errors.AsType[mssql.StreamError](err)
	_, server := errors.AsType[mssql.ServerError](err)
	cutOff := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	cutOffInLongText := strings.Contains(err.Error(), "Reading PLP type failed") // of which only the text is kept
	return network || stream || server || cutOff || cutOffInLongText || errors.Is(err, errBusy)
}

func (sqlServer) hint(err error) string {
	if hint := tlsHint(err.Error()); hint != "" {
		return hint
	}
	failure, _ := errors.AsType[mssql.Error](err)
	switch {
	case errors.Is(err, errBusy):
		return "other imports or runs have kept the knowledge base locked for minutes: try again later"
	case failure.Number == 1105 || failure.Number == 9002:
		return "the database or its log is full: free some space and run this again"
	case failure.Number == 3906:
		return "the database is read-only"
	case failure.Number == 229 || failure.Number == 262 || strings.Contains(failure.Message, "permission denied"):
		return "this login lacks a right: it may be a read-only one"
	}
	return ""
}

// tlsHint goes by the error's text, which is all that the driver keeps.
func tlsHint(message string) string {
	const ownCertificate = "name a copy of the server's own certificate with servercertificate=FILE in the URL, " +
		"or on a network that you trust add trustservercertificate=true"
	says := func(words string) bool { return strings.Contains(message, words) }
	switch {
	case says("x509: certificate signed by unknown authority"):
		return "the server's certificate is not trusted: name the .pem file of its CA with certificate= in the URL, " +
			"or in the stack's DatabaseCaFile; " +
			"if it has no CA, " + ownCertificate
	case says("not valid for any names"), says("legacy Common Name"), says("doesn't contain any IP SANs"):
		return "the server's certificate does not name it, as is so with the one that SQL Server makes for itself: " +
			ownCertificate
	case says("x509: certificate is valid for"):
		return "the server's certificate has other names: " +
			"connect by one of them, or give one with hostnameincertificate= in the URL"
	case says("x509: "):
		return "the server's certificate cannot be checked: renew it, or " + ownCertificate
	case says("TLS Handshake failed"):
		return "the server and this program agree on no encryption: " +
			"for SQL Server 2016's own SHA-1 certificate, set GODEBUG=tlssha1=1"
	}
	return ""
}
