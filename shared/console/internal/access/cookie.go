package access

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// cookie returns a cookie that only this host can set.
// Browsers do not separate cookies by port, so a local console puts its port in the cookie's name.
func (g *Gate) cookie(kind string) *http.Cookie {
	c := &http.Cookie{
		Name: "dqs-" + kind + "-" + g.address.Port(), Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode,
	}
	if g.IsSecure() {
		c.Name = "__Host-" + c.Name
		c.Secure = true
	}
	return c
}

// claims bind a cookie to its kind and to this console.
func (g *Gate) claims(kind string, lifetime time.Duration) jwt.RegisteredClaims {
	return jwt.RegisteredClaims{
		Issuer:    g.Origin(),
		Audience:  jwt.ClaimStrings{kind},
		ExpiresAt: jwt.NewNumericDate(g.config.Now().Add(lifetime)),
	}
}

func (g *Gate) key(ctx context.Context) ([]byte, error) {
	const leastBytes = 32
	key, err := g.config.Key(ctx)
	if err == nil && len(key) < leastBytes {
		err = errors.New("the key that signs sessions must have 32 bytes or more")
	}
	return key, err
}

func (g *Gate) setCookie(
	ctx context.Context, w http.ResponseWriter, kind string, claims jwt.Claims, lifetime time.Duration,
) error {
	key, err := g.key(ctx)
	if err != nil {
		return err
	}
	c := g.cookie(kind)
	c.MaxAge = int(lifetime.Seconds())
	if c.Value, err = jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString(key); err == nil {
		http.SetCookie(w, c)
	}
	return err
}

// readCookie returns an error only if it could not check.
func (g *Gate) readCookie(r *http.Request, kind string, claims jwt.Claims) (valid bool, err error) {
	sent := r.CookiesNamed(g.cookie(kind).Name)
	if len(sent) == 0 {
		return false, nil
	}
	key, err := g.key(r.Context())
	if err != nil {
		return false, err
	}
	_, invalid := jwt.ParseWithClaims(sent[0].Value, claims, func(*jwt.Token) (any, error) { return key, nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}),
		jwt.WithStrictDecoding(),
		jwt.WithIssuer(g.Origin()),
		jwt.WithAudience(kind),
		jwt.WithExpirationRequired(),
		jwt.WithTimeFunc(g.config.Now))
	return invalid == nil, nil
}

func (g *Gate) clearCookie(w http.ResponseWriter, kind string) {
	c := g.cookie(kind)
	c.MaxAge = -1
	http.SetCookie(w, c)
}
