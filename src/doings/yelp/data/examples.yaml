# Model-written examples of each activity, worded as a study's phrases are. `none` is what people
# also report doing, and fits none of the 14.
Eating food: >-
  eat dinner at a restaurant, have lunch, eat breakfast, order a pizza, grab a burger and fries,
  have a cup of coffee, drink some tea, eat ice cream, get sushi, cook dinner, bake a cake,
  make a sandwich, eat a bowl of cereal, order takeout, have tacos and salsa, eat too much,
  try the dessert, have a snack, go out to eat, grill a steak, make pasta, eat a salad,
  go to the bakery, eat chocolate, have soup, go to a cafe, eat at the buffet, make pancakes,
  get a smoothie, fry some chicken
Beauty & spa: >-
  get a haircut, dye my hair, get my nails done, have a pedicure, get a massage, go to the spa,
  get a facial, get my eyebrows waxed, go to the barber, put on makeup, get a tattoo,
  get my ears pierced, go to the tanning salon, shave my legs, paint my nails, straighten my hair,
  get highlights, see my hair stylist, get eyelash extensions, have a blowout, shave my beard,
  try a new skin cream, get a manicure, curl my hair
Entertainment: >-
  watch a movie, go to the cinema, see a play at the theater, go to a concert, visit a museum,
  go to the zoo, ride a roller coaster, go to a theme park, play video games, watch television,
  watch an episode of a show, go to a festival, gamble at the casino, play poker, see a comedian,
  visit an art exhibition, watch the game at the stadium, go to the arcade, play a board game,
  rent a DVD, see a band play live, go to the fair, watch the fireworks, read a novel,
  visit the botanical garden, see a musical, watch a cartoon
Travel: >-
  book a flight, fly to another city, stay at a hotel, check into the room, go on vacation,
  pack my suitcase, wait at the airport, take a train, take a taxi, ride the bus, rent a car,
  go on a road trip, take a guided tour, go camping, stay at a resort, go on a cruise,
  get back from a trip, visit Europe, go sightseeing, board the plane, get my passport,
  take the subway, travel abroad, spend a week at the beach, take the airport shuttle
Shopping: >-
  go shopping, go to the mall, buy new clothes, buy a pair of shoes, try on a dress, buy groceries,
  go to the store, buy a present, order something online, buy a book at the bookstore,
  find a bargain on sale, buy a new computer, buy furniture, go to the thrift shop,
  return an item for a refund, buy a CD, buy jewelry, buy a new phone, buy flowers,
  go to the hardware store, pick up craft supplies, buy toys, spend too much money,
  browse for antiques, buy a camera
Services: >-
  call a plumber, have the air conditioner repaired, take my shirts to the dry cleaner,
  go to the bank, mail a package at the post office, get my computer fixed, hire movers,
  meet with a lawyer, have my taxes done, call the cable company, rent an apartment,
  talk to the real estate agent, have the carpets cleaned, call an electrician,
  get my pants altered by a tailor, hire a photographer, call pest control, hire a contractor,
  get an insurance quote, have copies printed, call a locksmith, have the pool cleaned,
  get my shoes repaired, go to the laundromat, hire a wedding planner, call customer support,
  rent a storage unit, hire a landscaper, get my phone screen replaced, apply for a loan
Sports: >-
  go to the gym, work out, go for a run, lift weights, take a yoga class, go swimming, play tennis,
  play basketball, play soccer, play a round of golf, go hiking on a trail, ride my bike,
  go bowling, go skiing, run a marathon, go rock climbing, go for a walk in the park,
  play baseball, go to football practice, go ice skating, train with a coach, do push-ups,
  go fishing on the lake, go horseback riding, practise karate, go surfing, go kayaking,
  shoot at the range
Treating & Health: >-
  go to the doctor, see the dentist, get my teeth cleaned, go to the hospital, have surgery,
  take my medicine, get a prescription, get an eye exam, go to the emergency room,
  have a blood test, see a therapist, get a flu shot, go to physical therapy, get an x-ray,
  see the chiropractor, have a checkup, get my wisdom teeth pulled, take some painkillers,
  get stitches, go to urgent care, get a diagnosis, have an ultrasound, get braces
Car-related activities: >-
  get an oil change, take my car to the mechanic, buy a new car, wash my car, get new tires,
  fill up with gas, change a flat tire, get the brakes fixed, take a test drive, park the car,
  have my car towed, renew my driver's license, go to the dealership, replace the windshield,
  drive my car, have a car accident, get a speeding ticket, fix the engine, buy auto parts,
  get my truck inspected, ride my motorcycle, replace the car battery
Nightlife: >-
  go to a bar, have a few beers, go clubbing, dance all night, drink cocktails, get drunk,
  sing karaoke, go to a party, go to the pub, play pool and darts, go to happy hour, do shots,
  go out for drinks, pay the cover at a nightclub, chat with the bartender, drink a glass of wine,
  go to a lounge, dance to the DJ, go out on Saturday night, go to a strip club
Keep pets: >-
  walk the dog, feed the cat, take my dog to the vet, adopt a puppy, get a kitten,
  go to the dog park, buy pet food, have my dog groomed, clean the litter box, train my puppy,
  board my pets at the kennel, clean the fish tank, play with my cat, visit the animal shelter,
  give the dog a bath, feed my hamster, buy a reptile, get my cat spayed, hire a pet sitter
Engaged in education: >-
  go to school, go to class, study for an exam, take a test, do my homework, write an essay,
  attend a lecture, go to the library, graduate from college, register for courses,
  talk to my professor, get my grades, take a lesson, learn a language, finish my term paper,
  teach a class, apply to university, meet my tutor, fail a math quiz, start the semester,
  read the textbook, work on my thesis
Religious activities: >-
  go to church, pray, read the Bible, attend mass, listen to a sermon, sing hymns, go to the temple,
  go to the mosque, go to the synagogue, get baptized, go to Sunday school, talk to the pastor,
  worship God, take communion, go to confession, join a Bible study, fast for Ramadan,
  thank the Lord, ask God for forgiveness
Listening: >-
  listen to the radio, listen to music, listen to a podcast, hear a song, listen to an album,
  tune in to a radio station, listen to the morning show, put on my headphones, listen to a CD,
  hear the news on the radio, listen to an audiobook, play my favorite record, download some songs
none: >-
  think about it, realize something, make a decision, change my mind, remember that,
  forget about it, have an idea, learn the truth, make a mistake, try my best, give up,
  feel sad, feel better, get angry, cry, laugh, smile at her, fall in love, miss him, get scared,
  have a good time, have a bad day, wake up early, go to bed, fall asleep, take a nap,
  have a dream, get up, take a shower, get dressed, stay home, come home, go back, go outside,
  sit down, stand there, walk away, turn around, look at him, look around, open the door,
  go to my room, leave early, wait for a while, talk to my friend, call my mom, tell him the story,
  ask her a question, say hello, answer the phone, send an email, get a message, write a letter,
  write a post, update my blog, read an article, find a website, take an online quiz,
  check my email, take a picture, meet someone, see him again, visit my parents,
  hang out with friends, go to her house, have a fight, give her a hug, make a promise,
  go to work, get a job, quit my job, have a meeting, finish a project, get paid,
  clean the house, wash the dishes, do the laundry, move the boxes, lose my keys, find it,
  pick it up, put it away, start again, do nothing, do it, get it, make it, hear about it,
  notice a difference, spend the day there, get married, have a baby, vote in the election,
  hurt myself, take a deep breath, make a list, use the computer, need help, grow up
