package kb

import (
	"reflect"
	"strings"
	"testing"
)

func TestDomainKeysWinOverTheFiles(t *testing.T) {
	config, err := ParseConfig("geo.yaml", []byte("\ufeffon_error: Redirect rows to error output\r\npublish: always-publish\r\nwide: true\r\n"+
		"domains:\r\n  Köln:\r\n    publish: Never Publish\r\n    wide: false\r\n    synonym: 3\r\n  Bare:\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	want := Settings{OnError: Redirect, Publish: Never, Wide: new(false), Synonym: Columns{"3"}, Create: new(true)}
	want.CreateImplied = true
	if got := config.For("KÖLN"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if config.For("bare").Create == nil || config.For("Koln").Create != nil {
		t.Error("exactly the listed domains should be created")
	}
}

func TestAListedDomainMayForbidItsCreation(t *testing.T) {
	config, err := ParseConfig("geo.yaml", []byte("create: true\ndomains: {City: {create: false}}"))
	if err != nil || On(config.For("City").Create) {
		t.Errorf("%+v, %v", config, err)
	}
}

func TestBadConfigNamesTheLine(t *testing.T) {
	for in, want := range map[string]string{
		"publish: always\nonerror: fail":                 `geo.yaml: line 2: unknown key "onerror"`,
		"domains:\n  City:\n    rules: {patern: x}":      `line 3: unknown key "patern"`,
		"domains:\n  City:\n    publish: sometimes":      `line 3: "sometimes" is not a publish policy`,
		"mode: rollback":                                 `"rollback" is not a mode`,
		"store: other.db":                                `line 1: unknown key "store"`,
		"\nwide: maybe":                                  "line 2: this key takes another kind of value",
		"domains:\n  City:\n  CITY:":                     "the same domain",
		"publish: never\n---\npublish: always":           "more than one YAML document",
		"publish: never\ndomains:\n\tCity: {wide: true}": "line 3",
	} {
		if _, err := ParseConfig("geo.yaml", []byte(in)); AsProblem(err) == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", in, err, want)
		}
	}
}

func TestOverCoversEveryField(t *testing.T) {
	var full Settings
	for _, field := range reflect.ValueOf(&full).Elem().Fields() {
		switch field.Kind() {
		case reflect.String:
			field.SetString("set")
		case reflect.Bool:
			field.SetBool(true)
		case reflect.Int:
			field.SetInt(1)
		case reflect.Slice:
			field.Set(reflect.MakeSlice(field.Type(), 1, 1))
		default:
			field.Set(reflect.New(field.Type().Elem()))
		}
	}
	if got := (Settings{}).Over(full); !reflect.DeepEqual(got, full) {
		t.Errorf("a field does not fall through: %+v", got)
	}
}
