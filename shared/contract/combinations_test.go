package contract

import (
	"testing"

	"dqs/shared/kb"
)

// withPlaces publishes a composite, and returns the worlds of its first field and of itself.
func withPlaces(store *world, t *testing.T, name string) (city, place *world) {
	city, state, place := store.in(t, name), store.in(t, name), store.in(t, name)
	city.domain, state.domain, place.domain = "City", "State", "Place"
	city.load("Value\nBoulder\nChicago\n", "")
	state.load("Value\nCO\nIL\n", "")
	place.is(place.load("City,State\nBoulder,CO\n", "fields: [City, State]"), kb.StatePublished)
	return city, place
}

func TestCombinationsFollowARename(t *testing.T) {
	eachStore(t, func(t *testing.T, store *world) {
		city, place := withPlaces(store, t, "published")
		if result := city.is(city.edit("rename|Boulder|Denver+"), kb.StatePublished); result.Domain != "City" || result.Values.Added != 1 {
			t.Errorf("%+v", result)
		}
		place.pinned("Denver | CO*")

		city, place = withPlaces(store, t, "held")
		place.is(place.load("City,State\nChicago,IL\n", "publish: never"), kb.StateHeld)
		city.is(city.edit("rename|Chicago|Chitown+"), kb.StateHeld)
		city.is(city.edit("rename|Chitown|Chi+"), kb.StateHeld)
		place.is(place.load("City,State\nBoulder,IL\n", ""), kb.StatePending)
		place.pinned("Boulder | CO")
		_, err := place.Publish(place.ctx, place.kb, "tester", true)
		place.check(err)
		place.pinned("Boulder | CO Boulder | IL Chi | IL*")
	})
}

func TestARemovalNamesTheCombinationsThatItBreaks(t *testing.T) {
	eachStore(t, func(t *testing.T, store *world) {
		city, place := withPlaces(store, t, "kb")
		city.says(string(city.edit("remove|Boulder").Warnings), "Boulder | CO")
		place.pinned("Boulder | CO")
	})
}
