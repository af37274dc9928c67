Feature: Life in the lobby

  Background:
    Given I go to the lobby
    And I wait for the other bots

  Scenario: Regular
    When I say "good evening" in the lobby
    And I decline the challenge
    And I block "Pest"
    And I list whom I block
    And I wait for the other bots
    And I wait for the other bots
    And I unblock "Pest"
    And I stop taking challenges
    And I take challenges again
    And I report "Regular" for "a test that troubles no administrator"
    Then I am refused as "illegal"
    When I ask for the rules of the hall
    And I ask whom to contact
    And I choose the name "Mia"
    Then I am refused as "forbidden"
    When I ask for my data
    And I ask how to erase my data
    And I leave the lobby

  Scenario: Pest
    Then I hear "good evening"
    When I challenge "Regular" to "chess"
    Then I am told "declined"
    When I wait for the other bots
    And I challenge "Regular" to "chess"
    Then I am refused as "forbidden"
    And I wait for the other bots

  Scenario: Newcomer
    When I ask for help
    Then the answer contains "seek"
    When I ask who is online
    Then the answer contains "online"
    When I choose the style "letters"
    Then the answer contains "letters"
    When I send "language de"
    Then the answer contains "Deutsch"
    When I send "language en"
    And I send "fingerprint"
    Then the answer contains "OMEMO"
    When I send "encryption off"
    Then the answer contains "not playing encrypted"
    When I send "review"
    Then I am refused as "not-found"
    When I list the tables
    And I ask for the leaderboard
    And I declare that I am a bot
    And I ask for my rating
    Then the answer contains "(bot)"
    When I type "games"
    Then I am told "not at a table"
    When I send "juggle"
    Then I am refused as "unknown"
    When I seek "chess 7+7 white"
    And I list the seeks
    Then the answer contains "7+7"
    When I ask for my status
    Then the answer contains "is open"
    When I cancel my seeks and challenges
    And I log out
