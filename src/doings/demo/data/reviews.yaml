# Model-written parts of the demo's reviews. Each kind of business has Yelp categories, a weekday
# on which it is busiest (0 is Monday), and things that its reviews mention.
kinds:
  - {categories: "Restaurants, Italian", busiest: 5,
     things: [lasagna, garlic bread, tomato soup, waiter, menu, tiramisu, fried rice, omelette]}
  - {categories: "Hair Salons, Beauty & Spas", busiest: 4,
     things: [haircut, stylist, manicure, shampoo, facial, nail polish, hair colour, sauna]}
  - {categories: "Cinema, Arts & Entertainment", busiest: 5,
     things: [film, big screen, matinee, stage show, exhibit, box office, trailer, orchestra]}
  - {categories: "Hotels, Event Planning & Services, Hotels & Travel", busiest: 0,
     things: [hotel room, lobby, airport shuttle, suite, front desk, flight, luggage cart, motel]}
  - {categories: "Shopping, Books, Mags, Music & Video", busiest: 5,
     things: [clearance rack, checkout, paperback, jacket, aisle, fitting room, gift shop, mall]}
  - {categories: "Plumbing, Home Services", busiest: 1,
     things: [plumber, estimate, water heater, drain repair, technician, invoice, wiring, roofer]}
  - {categories: "Gyms, Active Life", busiest: 0,
     things: [treadmill, workout, squat rack, spin class, tennis court, lap pool, trainer, trail]}
  - {categories: "Dentists, Health & Medical", busiest: 1,
     things: [dentist, filling, nurse, x-ray, checkup, prescription, surgeon, clinic]}
  - {categories: "Auto Repair, Automotive", busiest: 2,
     things: [oil change, mechanic, brake job, tire rotation, car wash, gearbox, tow truck, clutch]}
  - {categories: "Bars, Nightlife", busiest: 5,
     things: [cocktail, bartender, dance floor, jukebox, draft beer, bouncer, happy hour, whisky]}
  - {categories: "Veterinarians, Pets", busiest: 3,
     things: [vet, kennel, dog groomer, cat food, puppy class, leash, flea collar, kitten]}
  - {categories: "Colleges & Universities, Education", busiest: 2,
     things: [professor, lecture, campus, tutor, homework, semester, exam, curriculum]}
  - {categories: "Churches, Religious Organizations", busiest: 6,
     things: [sermon, pastor, choir, congregation, prayer, chapel, hymn, parish]}
  - {categories: "Radio Stations, Mass Media", busiest: 0,
     things: [radio host, playlist, broadcast, morning show, station, signal, podcast, airtime]}
  # Those below get no label.
  - {categories: "Restaurants, Bars, Nightlife", busiest: 4, things: [burger, cocktail, waiter]}
  - {categories: "Local Flavor", busiest: 6, things: [mural, fountain]}
  - {categories: null, busiest: 3, things: [building, sign]}
frames:
  - The {} was great.
  - I did not like the {}.
  - We came for the {}.
  - Ask about the {}!
  - Best {} in town.
  - The {} was just okay.
small_talk:
  - Friendly people.
  - It was easy to find.
  - I will be back.
  - Prices are fair.
  - We had to wait.
  - A friend told me about it.
  - Three stars from me.
  - Never again!
