//go:build browser

package browser

import "testing"

func TestTheQueueIsWorkedByKeyboardAlone(t *testing.T) {
	onEachStore(t, func(_ *testing.T, s *site) {
		s.load("City", cities)
		night := func(rows string) {
			s.dqs("City\n"+rows, "cleanse", "-", "--map", "City=City", "--suggest", "--run", "nightly")
		}
		const rows = "Nwe York\nNwe York\nNwe York\nBergen\nBergen\nGotham\nn/a\n<b>Zzz</b>\nBonn\nNYC\n"
		night("Bonn\nBonn\nBergen\n")
		night(rows)
		b := s.steward("Geo", "Quality")
		b.Sees("Up to 5 values", "20% of the cells are Correct or Corrected, against 66.6%")
		b.Follow("The figures of City")
		b.Follow("Go through those of City")
		b.Sees("Nwe York 3 cells · proposed as a synonym of New York", "<b>Zzz</b> 1 cell")
		b.Type("yynsnew york\r")
		b.Type("i")
		b.Leaving(func() { b.Type("\r") })
		b.Sees("Saved in the draft", "No value is waiting")
		s.has("City", "Bergen,0, Bonn,0, Cologne,2,Köln Gotham,2,New York Köln,0, n/a,2, New York,0, Nwe York,2,New York NYC,2,New York Ulm,0,", "--draft")
		s.dqs("", "publish")
		night(rows)
		b.Follow("Quality")
		b.Sees("No value is waiting", "80% of the cells")
	})
}
