package serving

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"sync"
)

//go:embed static
var static embed.FS

// staticVersion is in the static files' addresses, so that a browser may keep them.
var staticVersion = sync.OnceValue(func() string {
	hash := sha256.New()
	files, _ := fs.Glob(static, "static/*") // the pattern is sound
	for _, file := range files {
		content, _ := static.ReadFile(file) // it has just been listed
		hash.Write(content)
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil))
})

// StaticURL returns the address of a static file, such as console.css.
func StaticURL(file string) string { return "/static/" + file + "?v=" + staticVersion() }

var staticTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

// SendStatic writes nothing if there is no such file.
func SendStatic(w http.ResponseWriter, file string) (found bool) {
	content, err := static.ReadFile("static/" + file)
	if err != nil {
		return false
	}
	w.Header().Set("Content-Type", staticTypes[path.Ext(file)])
	w.Header().Set("Cache-Control", "max-age=31536000, immutable")
	_, _ = w.Write(content) // fails only if the browser has gone
	return true
}
